with estimates as (
    {{ time_to_close_of(ref('int_grouped_times'), ref('survival_curves')) }}
)

select * from estimates
-- Most titles are used once.
where dimension not in ('title', 'title_family') or postings >= 3
union all by name
select
    'all' as dimension,
    'all' as value,
    0 as postings,
    0 as closures,
    0 as companies,
    'Too few closures: 0 of the {{ var("fewest_closures") }} needed.' as no_median_reason
where not exists (select 1 from estimates)
