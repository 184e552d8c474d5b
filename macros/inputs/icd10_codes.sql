{% macro icd10_codes(text) -%}
    case
        when regexp_full_match({{ text }}, '[A-Z]\d{3}(,[A-Z]\d{3})*') then string_split({{ text }}, ',')
        else regexp_extract_all(replace(upper({{ text }}), '.', ''), '(?:^|[,;| ])(S\d2\d1\b|[A-Z]\d\d\d?)', 1)
    end
{%- endmacro %}
