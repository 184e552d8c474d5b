{% macro log_learning_failure() %}
    {% for row in fetch_rows(this, "where has_failed") %}
        {% do log("Note: The learned linkage was " ~ row.message ~ ". learned_links is empty.", info=true) %}
    {% endfor %}
{% endmacro %}
