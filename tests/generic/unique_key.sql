{# Fails if two rows share `columns`, or if one of them that is not in `nullable` is null. #}
{% test unique_key(model, columns, nullable=[]) %}
    select count(*) as row_count
    from {{ model }}
    group by {% for column in columns %}"{{ column }}"{{ ", " if not loop.last }}{% endfor %}
    having
        count(*) > 1
        {%- for column in columns if column not in nullable %}
        or "{{ column }}" is null
        {%- endfor %}
{% endtest %}
