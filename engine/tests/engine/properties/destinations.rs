//! Compiled tables name the addresses and hosts that arithmetic and a plain matcher do.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use sinkwatch_engine::evaluate::Operation;

use super::globs::name_matches;
use super::{first, machine_for, seeded};
use crate::machine::{Machine, framework};

#[derive(Clone, Debug)]
enum Hosts {
    Any,
    V4(u32, u32),
    V6(u128, u32),
    Named(&'static str),
}

#[derive(Clone, Debug)]
struct Destination(Hosts, Option<u16>);

impl Destination {
    fn spell(&self) -> String {
        let hosts = match self.0 {
            Hosts::Any => "*".to_owned(),
            Hosts::V4(base, length) => format!("{}/{length}", Ipv4Addr::from_bits(base)),
            Hosts::V6(base, length) => format!("[{}]/{length}", Ipv6Addr::from_bits(base)),
            Hosts::Named(glob) => glob.to_owned(),
        };
        hosts + &self.1.map(|port| format!(":{port}")).unwrap_or_default()
    }

    fn has_name(&self, name: &str) -> bool {
        let plain = |name: &str| name.trim_end_matches('.').to_lowercase();
        match self.0 {
            Hosts::Any => true,
            Hosts::Named(glob) => name_matches(&plain(glob), &plain(name)),
            _ => false,
        }
    }

    fn covers(&self, to: SocketAddr, names: &[&str]) -> bool {
        let has_address = match (&self.0, to.ip().to_canonical()) {
            (Hosts::Any, _) => true,
            (&Hosts::V4(base, length), IpAddr::V4(ip)) => (base ^ ip.to_bits()).leading_zeros() >= length,
            (&Hosts::V6(base, length), IpAddr::V6(ip)) => (base ^ ip.to_bits()).leading_zeros() >= length,
            _ => false,
        };
        self.1.is_none_or(|port| port == to.port()) && (has_address || names.iter().any(|name| self.has_name(name)))
    }

    /// Addresses that are one bit off a block's first, in each spelling.
    fn neighbours(&self) -> Vec<IpAddr> {
        match self.0 {
            Hosts::V4(base, _) => (0..32)
                .map(|bit| Ipv4Addr::from_bits(base ^ 1 << bit))
                .flat_map(|ip| [ip.into(), ip.to_ipv6_mapped().into()])
                .collect(),
            Hosts::V6(base, length) => (length.saturating_sub(5)..128.min(length + 5))
                .map(|bit| Ipv6Addr::from_bits(base ^ 1 << (127 - bit)).into())
                .chain([Ipv4Addr::LOCALHOST.into()])
                .collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
struct Rule {
    targets: Vec<Destination>,
    excepts: Vec<Destination>,
}

fn machine(rules: &[Rule]) -> Machine {
    let spell = |all: &[Destination]| all.iter().map(Destination::spell).collect::<Vec<_>>();
    machine_for(
        rules.iter().map(|rule| json!({"sink": {"connect": spell(&rule.targets)}, "except": spell(&rule.excepts)})),
    )
}

fn expected(rules: &[Rule], to: SocketAddr, names: &[&str]) -> String {
    let covers = |it: &Destination| it.covers(to, names);
    first(rules, |rule| rule.targets.iter().any(covers) && !rule.excepts.iter().any(covers))
}

/// They share a few bases, so that they overlap. The last is where IPv4 is mapped to.
fn block() -> impl Strategy<Value = Hosts> {
    let v4 = (select(&[0x0a01_0203_u32, 0x0a01_f2c3, 0xffff_ffff][..]), 0..=32_u32);
    let v6 = (select(&[0x2001_0db8 << 96 | 0x17, u128::MAX, 0xfffe << 32][..]), prop_oneof![0..=128_u32, 0..4_u32]);
    prop_oneof![
        v4.prop_map(|(base, length)| Hosts::V4(base & u32::MAX.unbounded_shl(32 - length), length)),
        v6.prop_map(|(base, length)| Hosts::V6(base & u128::MAX.unbounded_shl(128 - length), length)),
    ]
}

fn host() -> impl Strategy<Value = Hosts> {
    let globs = &["a.test", "A.Test.", "*.a.test", "*a.test", "?.test", "{a,b}.*", "b.a.test", "*.example"][..];
    prop_oneof![8 => select(globs).prop_map(Hosts::Named), 1 => Just(Hosts::Any), 2 => block()]
}

fn rules<S: Strategy<Value = Hosts>>(hosts: fn() -> S) -> impl Strategy<Value = Vec<Rule>> {
    let destination =
        || (hosts(), option::of(select(&[1, 2, 53][..]))).prop_map(|(hosts, port)| Destination(hosts, port));
    vec(
        (vec(destination(), 1..3), vec(destination(), 0..2)).prop_map(|(targets, excepts)| Rule { targets, excepts }),
        1..5,
    )
}

const NAMES: [&str; 7] = ["a.test", "A.TEST.", "b.a.test", "ba.test", "b.test", "a.test.example", "test"];

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn addresses_match(rules in rules(block)) {
        let machine = machine(&rules);
        let all = rules.iter().flat_map(|rule| rule.targets.iter().chain(&rule.excepts));
        for to in all.flat_map(Destination::neighbours).zip([1, 2, 0x101].into_iter().cycle()).map(SocketAddr::from) {
            let found = machine.rule(framework(), Operation::Connect { to, names: &[] });
            prop_assert_eq!(found, expected(&rules, to, &[]), "{}", to);
        }
    }

    #[test]
    fn hosts_match_by_any_of_their_names(rules in rules(host), others in vec(select(&NAMES[..]), 0..2)) {
        let machine = machine(&rules);
        for (name, port) in NAMES.into_iter().flat_map(|name| [(name, 1), (name, 2), (name, 0x101)]) {
            let (to, names) = (SocketAddr::from(([10, 1, 2, 3], port)), &[&others[..], &[name]].concat());
            let found = machine.rule(framework(), Operation::Connect { to, names });
            prop_assert_eq!(found, expected(&rules, to, names), "{} as {:?}", to, names);
        }
    }

    #[test]
    fn a_lookup_is_refused_by_a_target_without_a_port_and_passed_by_any_exception(rules in rules(host)) {
        let (machine, resolver) = (machine(&rules), SocketAddr::from(([10, 1, 2, 3], 53)));
        for name in NAMES {
            let refuses = |it: &Destination| it.covers(resolver, &[]) || (it.1.is_none() && it.has_name(name));
            let passes = |it: &Destination| it.covers(resolver, &[]) || it.has_name(name);
            let expected = first(&rules, |rule| rule.targets.iter().any(refuses) && !rule.excepts.iter().any(passes));
            prop_assert_eq!(machine.rule(framework(), Operation::Lookup { resolver, name }), expected, "{}", name);
        }
    }
}
