//! Compiled tables name the paths, arguments and programs that a plain, slow reading of the same rules does.

use std::path::Path;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use sinkwatch_engine::evaluate::{Actor, Move};
use sinkwatch_engine::{LabelBits, Policy};

use super::globs::{name_matches, path_matches};
use super::{first, machine_for, seeded};
use crate::machine::*;

const NAMES: [&str; 3] = ["a", "b", "ab"];

#[derive(Clone, Debug)]
struct PathRule {
    targets: Vec<String>,
    excepts: Vec<String>,
}

impl PathRule {
    fn covers(&self, path: &str) -> bool {
        let matches = |glob: &String| path_matches(glob, path);
        self.targets.iter().any(matches) && !self.excepts.iter().any(matches)
    }
}

fn path_glob() -> impl Strategy<Value = String> {
    let segment = select(&["a", "a", "b", "b", "ab", "*", "**", "a*", "*b", "?", "**b"][..]);
    (select(&["/", "**/"][..]), vec(segment, 1..4)).prop_map(|(start, segments)| start.to_owned() + &segments.join("/"))
}

fn path_rule() -> impl Strategy<Value = PathRule> {
    (vec(path_glob(), 1..3), vec(path_glob(), 0..2)).prop_map(|(targets, excepts)| PathRule { targets, excepts })
}

/// Every path of up to `depth` segments.
fn paths(depth: usize) -> Vec<String> {
    let deeper =
        |level: &Vec<String>| Some(level.iter().flat_map(|up| NAMES.map(|name| format!("{up}/{name}"))).collect());
    std::iter::successors(Some(vec![String::new()]), deeper).skip(1).take(depth).flatten().collect()
}

/// Of the agent, the tool and the program, those that a condition names.
type Condition = [Option<&'static str>; 3];

fn condition() -> impl Strategy<Value = Condition> {
    [(); 3].map(|()| option::weighted(0.3, select(&["/a", "/b", "/*"][..])))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn paths_match(rules in vec(path_rule(), 1..6)) {
        let machine =
            machine_for(rules.iter().map(|rule| json!({"sink": {"read": rule.targets}, "except": rule.excepts})));
        for path in paths(4) {
            let expected = first(&rules, |rule| rule.covers(&path));
            prop_assert_eq!(machine.rule(framework(), read(&path)), expected, "{}", path);
        }
    }

    #[test]
    fn classes_choices_and_wide_characters_match(
        globs in vec(r"(a|é|日|\?|\\\?|\[a-b]|\[!a]|\{a,é\?}|\{,b\{a,\*}}){1,3}\*?", 1..6),
        names in vec("[abé日?]{1,3}", 64),
    ) {
        let globs: Vec<_> = globs.iter().map(|glob| format!("/x{glob}")).collect();
        let machine = machine_for(globs.iter().map(|glob| json!({"sink": {"read": glob}})));
        for path in names.iter().map(|name| format!("/x{name}")) {
            let expected = first(&globs, |glob| path_matches(glob, &path));
            prop_assert_eq!(machine.rule(framework(), read(&path)), expected, "{}", path);
        }
    }

    #[test]
    fn no_allowed_folder_move_gets_round_a_rule(rule in path_rule(), sink in select(&["read", "write"][..])) {
        let machine = machine_for([json!({"sink": {sink: rule.targets}, "except": rule.excepts})]);
        let (folders, below) = (paths(2), paths(3));
        let covered_below = |folder| below.iter().map(|file| rule.covers(&format!("{folder}{file}"))).collect();
        let covered: Vec<Vec<_>> = folders.iter().map(covered_below).collect();
        for (from, before) in folders.iter().zip(&covered) {
            for (to, after) in folders.iter().zip(&covered) {
                let leaves = before.iter().zip(after).any(|(before, after)| *before && !after);
                let arrives = sink == "write" && before.iter().zip(after).any(|(before, after)| !before && *after);
                if leaves || arrives {
                    prop_assert!(machine.refuses(rename(Move::Folder, from, to)), "{} to {}", from, to);
                }
            }
        }
    }

    /// Enough rules to fill more than one word of a clause set.
    #[test]
    fn arguments_match(rules in vec(vec("[ab/*?]{0,3}", 1..6), 1..24), commands in vec(vec("[ab/]{0,3}", 0..5), 32)) {
        let machine = machine_for(rules.iter().map(|args| json!({"sink": {"exec": "/x", "args": args}})));
        for args in &commands {
            let args: Vec<_> = args.iter().map(String::as_str).collect();
            let is_given = |glob: &String| args.iter().any(|arg| name_matches(glob, arg));
            let expected = first(&rules, |globs| globs.iter().all(is_given));
            prop_assert_eq!(machine.rule(framework(), exec("/x", &args)), expected);
        }
    }

    #[test]
    fn actors_arm(rules in vec((condition(), condition(), any::<bool>()), 1..4)) {
        let machine = machine_for(rules.iter().map(|(only, unless, needs_web)| {
            let mut rule = json!({"sink": {"read": "/x"}});
            for (key, condition) in [("only", only), ("unless", unless)] {
                for (kind, glob) in ["agent", "tool", "program"].iter().zip(condition) {
                    glob.iter().for_each(|glob| rule[key][kind] = json!(glob));
                }
            }
            if *needs_web {
                rule["denied_sources"] = json!("web");
            }
            rule
        }));
        for n in 0..24 {
            let (agent, program) = (["/a", "/b"][n % 2], ["/a", "/b"][n / 6 % 2]);
            let tool = [None, Some("/a"), Some("/b")][n / 2 % 3];
            let has_web = n >= 12;
            let holds = |condition: &Condition| {
                let admits = |(glob, name): (&Option<&str>, Option<&str>)| {
                    glob.is_none_or(|glob| name.is_some_and(|name| glob == name || glob == "/*"))
                };
                condition.iter().zip([Some(agent), tool, Some(program)]).all(admits)
            };
            let expected = first(&rules, |(only, unless, needs_web)| {
                holds(only) && (*unless == [None; 3] || !holds(unless)) && (has_web || !needs_web)
            });
            let labelled = machine.labelled(if has_web { &["web"] } else { &["user"] });
            let actor = Actor { agent, tool, program: Some(Path::new(program)), ..labelled };
            prop_assert_eq!(machine.rule(actor, read("/x")), expected, "{:?}", actor);
        }
    }

    #[test]
    fn names_match_as_they_do_in_the_kernel(glob in "[ab/*?]{1,5}", names in vec("[ab/]{1,5}", 32)) {
        let policy = policy(&format!("agents: {{'{glob}': {{users: ann}}}}"));
        for name in names {
            prop_assert_eq!(policy.agent_users(&name).is_some(), name_matches(&glob, &name));
        }
    }

    #[test]
    fn any_target_compiles_or_is_explained(targets in vec(r"(/|\*\*/|unix:|\[)?[a1é*?/:.,!{}\[\]\\-]{0,8}", 8)) {
        for (target, sink) in targets.iter().zip(["read", "connect"].into_iter().cycle()) {
            let text = json!({"version": 1, "rules": {"rule": "r", "sink": {sink: target}}}).to_string();
            match Policy::parse(text.as_bytes()) {
                Ok(policy) => prop_assert!(compile_here(&policy, &mut LabelBits::default()).is_ok(), "{}", target),
                Err(errors) => prop_assert!(errors.0[0].help.is_some(), "{}", errors),
            }
        }
    }
}
