//! What is known about SQL's functions. A `SELECT` can call one that ends a session or rewrites a table, and anybody
//! can define more. So the list is of those that do nothing but compute or read.

use std::collections::HashSet;
use std::sync::LazyLock;

use sqlparser::ast::ObjectName;

const HARMLESS: &str = "
    abs acos acosh add_months adddate addtime age all any any_value approx_count_distinct area array ascii asin asinh atan
    atan2 atanh avg bin bit_and bit_count bit_length bit_or bit_xor bool_and bool_or box btrim cardinality cbrt ceil ceiling
    changes char char_length character_length charindex checksum choose chr circle clock_timestamp coalesce col_description
    concat concat_ws conv convert convert_from convert_to convert_tz corr cos cosh cot count count_big count_if countif
    covar_pop covar_samp crc32 cube cume_dist curdate current_catalog current_database current_date current_role
    current_schema current_schemas current_setting current_time current_timestamp current_user currval curtime database
    datalength date dateadd datediff datefromparts datename datepart daterange datetime datetrunc day dayname dayofmonth
    dayofweek dayofyear db_name decode degrees dense_rank difference div elt encode enum_first enum_last enum_range eomonth
    every exp extract factorial family field find_in_set first first_value floor format format_type from_base64 from_days
    from_unixtime gcd gen_random_uuid generate_series generate_subscripts get_bit get_byte getdate getutcdate glob greatest
    group_concat grouping hex host hour if iff ifnull iif inet_aton inet_ntoa initcap instr int4range int8range isdate
    isempty isfinite isnull isnumeric json julianday justify_days justify_hours justify_interval lag last last_day
    last_insert_id last_insert_rowid last_value lastval lcase lcm lead least left len length levenshtein like likely listagg
    ln localtime localtimestamp locate log log10 log2 lower lower_inc lpad ltrim make_date make_interval make_time
    make_timestamp make_timestamptz makedate maketime masklen max max_by md5 median microsecond mid min min_by minute mod
    mode month monthname months_between nchar network newid next_day normalize now nth_value ntile nullif num_nonnulls
    num_nulls numrange nvl nvl2 obj_description object_id object_name oct octet_length ord overlay patindex percent_rank
    percentile_cont percentile_disc pg_backend_pid pg_column_size pg_database_size pg_indexes_size pg_is_in_recovery
    pg_postmaster_start_time pg_relation_size pg_size_pretty pg_table_is_visible pg_table_size pg_total_relation_size
    pg_typeof phraseto_tsquery pi plainto_tsquery point position pow power printf quarter quote quote_ident quote_literal
    quote_nullable quotename radians rand random randomblob range_agg rank repeat replace replicate reverse right rollup
    round row row_number row_to_json rpad rtrim scale schema schema_name sec_to_time second session_user set_bit set_byte
    setweight sha1 sha2 sha224 sha256 sha384 sha512 sign similarity sin sinh some soundex space split split_part
    sqlite_version sqrt starts_with statement_timestamp std stddev stddev_pop stddev_samp stdev stdevp str str_to_date
    strcmp strftime strpos stuff subdate substr substring substring_index subtime sum sysdate sysdatetime systimestamp
    sysutcdatetime tan tanh time time_bucket time_format time_to_sec timediff timeofday timestamp timestampadd timestampdiff
    timezone total transaction_timestamp translate trim trim_scale trunc truncate try_convert ts_headline ts_rank ts_rank_cd
    tsrange tstzrange typeof ucase unaccent unhex unicode unix_timestamp unixepoch unlikely unnest upper upper_inc user
    utc_date utc_time utc_timestamp uuid uuid_generate_v4 var var_pop var_samp variance varp version websearch_to_tsquery
    week weekday weekofyear width_bucket xmlagg xmlelement xpath year yearweek zeroblob
    bin_to_uuid uuid_to_bin bm25 highlight snippet serverproperty databasepropertyex objectproperty col_name type_name
    to_ascii to_base64 to_char to_date to_days to_hex to_json to_jsonb to_number to_regclass to_timestamp to_tsquery
    to_tsvector date_add date_bin date_diff date_format date_part date_sub date_trunc string_agg string_split
    string_to_array string_to_table pragma_table_info pragma_table_xinfo pragma_table_list pragma_index_list
    pragma_index_info pragma_foreign_key_list pg_get_constraintdef pg_get_expr pg_get_functiondef pg_get_indexdef
    pg_get_serial_sequence pg_get_triggerdef pg_get_userbyid pg_get_viewdef has_table_privilege has_schema_privilege";
const HARMLESS_FAMILIES: [&str; 6] = ["array_", "json_", "jsonb_", "regexp_", "regr_", "st_"];
/// Their names start like this.
const TEXT_RUNNERS: [&str; 10] = [
    "dblink",
    "crosstab",
    "ts_stat",
    "ts_rewrite",
    "openquery",
    "openrowset",
    "query_to_xml",
    "table_to_xml",
    "schema_to_xml",
    "database_to_xml",
];
/// These put any number of rows into one. Their names end like this.
const GATHERERS: [&str; 5] = ["agg", "group_concat", "group_array", "group_object", "xml"];

#[derive(PartialEq)]
pub(super) enum Effect {
    None,
    Unknown,
    /// It runs SQL that it is given as text, or reads tables that it is given by name.
    RunsText,
}

pub(super) fn effect(name: &ObjectName) -> Effect {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| HARMLESS.split_whitespace().collect());
    let parts: Vec<_> = name.0.iter().filter_map(|part| Some(part.as_ident()?.value.to_lowercase())).collect();
    let Some((name, schema)) = parts.split_last() else { return Effect::Unknown };
    let is_known = KNOWN.contains(name.as_str()) || HARMLESS_FAMILIES.iter().any(|start| name.starts_with(start));
    // To SQLite, `$a('` starts the name of a parameter and not a string.
    if TEXT_RUNNERS.iter().any(|start| name.starts_with(start)) || name.starts_with(['$', '@', '#']) {
        Effect::RunsText
    } else if is_known && schema.iter().all(|schema| schema == "pg_catalog") {
        Effect::None
    } else {
        Effect::Unknown
    }
}

pub(super) fn gathers(name: &str) -> bool {
    GATHERERS.iter().any(|ending| name.ends_with(ending))
}

/// PostgreSQL takes `a.f` for `f(a)`, and Oracle has `sequence.nextval`.
pub(super) fn may_be_function(field: &str) -> bool {
    ["nextval", "setseed"].contains(&field) || ["pg_", "lo_", "dblink"].iter().any(|start| field.starts_with(start))
}
