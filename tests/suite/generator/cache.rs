//! The bounded cache.

use vastmap::internals::cache::Cache;

fn keys(cache: &Cache<char, ()>) -> String {
    cache.keys().collect()
}

#[test]
fn it_drops_what_was_used_longest_ago() {
    let mut cache = Cache::new(10);
    "abc".chars().for_each(|key| cache.insert(key, (), 3));
    cache.get(&'a');
    cache.insert('d', (), 3);
    assert_eq!((keys(&cache), cache.cost()), ("dac".into(), 9));
    cache.insert('a', (), 7);
    assert_eq!((keys(&cache), cache.cost()), ("ad".into(), 10));
}

#[test]
fn what_a_round_has_used_stays_even_over_the_budget() {
    let mut cache = Cache::new(1);
    cache.next_round();
    "ab".chars().for_each(|key| cache.insert(key, (), 1));
    cache.continue_round();
    cache.insert('c', (), 1);
    assert_eq!((keys(&cache), cache.cost_in_use()), ("cba".into(), 1));
    assert!(cache.get_in_use(&'a').is_none() && cache.get_in_use(&'c').is_some());
    cache.next_round();
    cache.get(&'b');
    cache.trim();
    assert_eq!(keys(&cache), "b");
}
