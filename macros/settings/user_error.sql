{% macro raise_user_error(message) %}
    {% do exceptions.raise_compiler_error("UserError: " ~ message) %}
{% endmacro %}


{% macro user_error(message_expression) -%}
    error('UserError: ' || {{ message_expression }})
{%- endmacro %}
