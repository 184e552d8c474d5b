{% macro get_comparisons() %}
    {{ return({
        'age': ['beyond'],
        'date': ['beyond'],
        'class': ['agree', 'disagree', 'not_compared'],
        'type': ['agree', 'disagree', 'not_compared'],
        'severity': ['agree', 'disagree', 'not_compared'],
        'other_vehicle': ['agree', 'disagree', 'not_compared'],
        'postcode': ['beyond', 'not_compared'],
        'distance': ['beyond', 'not_compared'],
    }) }}
{% endmacro %}


{% macro get_required_levels() %}
    {{ return(dict(get_comparisons(), threshold=['with_postcode', 'without_postcode'])) }}
{% endmacro %}


{% macro get_weights(relation, column='hundredths') %}
    {% set weights = {} %}
    {% for part, levels in get_required_levels().items() %}
        {% do weights.update({part: dict({}.fromkeys(levels, 'null::integer'), within=[])}) %}
    {% endfor %}
    {% for row in fetch_rows(relation, 'order by up_to') %}
        {% set value = (row.weight * 100) | round | int if column == 'hundredths' else row[column] %}
        {% if row.level == 'within' %}
            {% do weights[row.part].within.append([row.up_to, value]) %}
        {% else %}
            {% do weights[row.part].update({row.level: value}) %}
        {% endif %}
    {% endfor %}
    {{ return(weights) }}
{% endmacro %}


{% macro validate_weights(seed) %}
    {% set all_rows = fetch_rows(seed, 'order by up_to nulls last, level, part') %}
    {% set rows = all_rows | selectattr('version', 'eq', var('linkage_weight_version') | string) | list %}
    {% if all_rows and not rows %}
        {% set versions = all_rows | map(attribute='version') | map('string') | unique | sort %}
        {% do _raise_weights_error('does not exist. The versions are: ' ~ versions | join(', ')) %}
    {% endif %}
    {% set required = get_required_levels() %}
    {% set seen = [] %}
    {% for row in rows %}
        {% set levels = required.get(row.part, []) %}
        {% set name = row.part ~ ' ' ~ row.level ~ (' %g' % row.up_to if row.up_to is not none else '') %}
        {% if row.format_version != 1 %}
            {% do _raise_weights_error('has format_version ' ~ row.format_version ~ ', and this release reads 1') %}
        {% elif row.level not in levels and not (row.level == 'within' and 'beyond' in levels) %}
            {% do _raise_weights_error('has an unknown part or level: ' ~ name) %}
        {% elif (row.level == 'within') != (row.up_to is not none) or (row.up_to or 0) < 0 %}
            {% do _raise_weights_error('needs up_to, 0 or more, on the level within and on no other: ' ~ name) %}
        {% elif row.weight is none or row.weight != row.weight | round(2) or row.weight | abs > 1000 %}
            {% do _raise_weights_error('needs a weight of at most two decimals, from -1000 to 1000, for ' ~ name) %}
        {% elif name in seen %}
            {% do _raise_weights_error('has two rows for ' ~ name) %}
        {% endif %}
        {% do seen.append(name) %}
    {% endfor %}
    {% for part, levels in required.items() if rows %}
        {% for level in levels if part ~ ' ' ~ level not in seen %}
            {% do _raise_weights_error('has no row for ' ~ part ~ ' ' ~ level) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _raise_weights_error(cause) %}
    {{ raise_user_error(
        'Weight version "' ~ var('linkage_weight_version') ~ '" in seeds/method/linkage_weights.csv '
        ~ cause ~ '.'
    ) }}
{% endmacro %}
