-- Parsers for columns with too many distinct values to parse in Python. Each returns text or null,
-- and tests the usual spelling first. records.py defines `is_missing`, `trim_padding` and
-- `remove_errors`.

create or replace temp macro has_error(cell) as
case when contains(cell, '#') then remove_errors(cell) <> cell else false end;

create or replace temp macro has_value(cell) as not is_missing(cell) and not has_error(cell);

create or replace temp macro parse_text(cell) as case
    when regexp_full_match(cell, '[0-9A-MO-TV-Z][0-9A-Z]*') then cell
    when has_value(cell) then regexp_replace(upper(trim_padding(cell)), '^(\d+)[.,]0$', '\1')
end;

-- `2.01E+12` and `inf` are what is left when a program has read a key as a number.
create or replace temp macro parse_key(cell) as case
    when regexp_full_match(cell, '[0-9A-Za-z]{5,}') then cell
    when regexp_full_match(cell, '\d{1,3}([,. \x{a0}\x{202f}]\d{3}){2,}')
        then regexp_replace(cell, '\D', '', 'g')
    when
        has_value(cell)
        and not regexp_full_match(trim_padding(cell), '(?i)\d([.,]\d+)?e\+\d+|\d[.,]\d+e\d+|inf')
        then regexp_replace(trim_padding(cell), '^(\d+)[.,]0+$|^="(.*)$', '\1\2')
end;

create or replace temp macro pack_postcode(cell) as
upper(replace(replace(trim_padding(cell), ' ', ''), chr(160), ''));

create or replace temp macro is_full_postcode(cell) as
regexp_full_match(cell, '[A-Z]{1,2}[0-9][A-Z0-9]?[0-9][A-Z]{2}');

-- ZZ99 codes mean no fixed abode, abroad or unknown.
create or replace temp macro parse_postcode(cell) as case
    when is_full_postcode(replace(cell, ' ', '')) and cell >= 'A' and cell < 'Z'
        then replace(cell, ' ', '')
    when is_full_postcode(pack_postcode(cell)) and pack_postcode(cell) not like 'ZZ99%'
        then pack_postcode(cell)
end;

-- ONS lists a few thousand postcodes that do not have the usual shape.
create or replace temp macro parse_listed_postcode(cell) as
if(has_error(cell), null, nullif(upper(replace(replace(cell, ' ', ''), chr(160), '')), ''));

create or replace temp macro parse_lsoa(cell) as case
    when regexp_full_match(cell, '[EWS]01\d{6}') then cell
    when cell <> '-1' then nullif(regexp_extract(upper(cell), '[EWS]01\d{6}'), '')
end;

create or replace temp macro parse_ons_code(cell) as case
    when strlen(cell) = 9 and cell >= 'A' and cell < 'a' then cell
    when has_value(cell) then upper(trim_padding(cell))
end;

-- Local authorities come as codes or, from the R package stats19, as names.
create or replace temp macro parse_area(cell) as case
    when cell = '-1' then null
    when strlen(cell) = 9 and (cell like 'E0%0%' or cell like 'S120%' or cell like 'W060%') then cell
    when cell not like 'Record predates%' then parse_text(cell)
end;

create or replace temp macro parse_code_list(cell) as
if(has_error(cell), nullif(trim(remove_errors(cell), ', '), ''), cell);

create or replace temp macro parse_extra(cell) as nullif(trim_padding(cell), '');

create or replace temp macro parse_verbatim(cell) as cell;
