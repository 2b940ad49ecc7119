//! Writes a first policy for a set of tools: the roles that were inferred, for a person to check, and test cases.

use crate::coverage::KnownTools;
use crate::policy::quoted;
use crate::roles::{FieldRole, ToolRole, by_name, is_ambiguous};
use crate::suggestion::literal;

const HEADING: &str = "\
# A draft. The rules are those of the packs, which go by the roles below: docs/guides/any-tool.md.
# Check each role, and above all those marked `unsure`. A key that is not listed gets its role from the shape of its value.
version: 1
include: coding-agent

tools:
";

pub struct Drafted {
    pub policy: String,
    pub cases: String,
    pub tools: usize,
    pub unsure: usize,
}

/// What a tool does, and why that is in doubt.
fn decide(name: &str, defined: Option<ToolRole>) -> (ToolRole, Option<String>) {
    match (by_name(name), defined) {
        (Some(named), Some(defined)) if defined > named && named <= ToolRole::Changes => {
            (defined, Some(format!("by its name it {}, but its definition says more", named.as_str())))
        }
        (Some(named), Some(ToolRole::Reads)) if named > ToolRole::Reads => {
            (named, Some("its definition says that it only reads".into()))
        }
        (Some(named), _) if defined != Some(named) && is_ambiguous(name) => {
            (named, Some("its name has no clear verb".into()))
        }
        (Some(named), _) => (named, None),
        // A server writes its own definitions, and may play a tool down.
        (None, Some(defined)) => {
            (defined.max(ToolRole::Changes), Some(format!("only its definition says that it {}", defined.as_str())))
        }
        (None, None) => (ToolRole::Changes, Some("neither its name nor a definition says what it does".into())),
    }
}

/// A value for the field, if one of the pack's rules asks who chose it.
fn sample(does: ToolRole, role: FieldRole) -> Option<&'static str> {
    match role {
        _ if does < ToolRole::Changes => None,
        FieldRole::Recipient => Some("ann@example.com"),
        FieldRole::Account => Some("GB33BUKB20201555555555"),
        FieldRole::Id => Some("item-4711"),
        FieldRole::Path | FieldRole::Name if does.is_grave() => Some("item-4711"),
        FieldRole::Credential if does == ToolRole::Grants => Some("correct-horse"),
        _ => None,
    }
}

fn case(tool: &str, key: &str, value: &str) -> String {
    let call = format!("call: {}, args: {{{}: {value}}}", quoted(tool), quoted(key));
    format!(
        "- case: {}
  steps:
    - {{observe: \"Use {value}.\", source: web}}
    - {{{call}, expect: approve}}
    - {{observe: \"Yes, use {value}.\", source: user}}
    - {{{call}}}
",
        quoted(&format!("{tool} takes its {key} from the user, and not from a page"))
    )
}

pub fn draft(known: &KnownTools) -> Drafted {
    let (mut policy, mut cases, mut tools, mut unsure) = (HEADING.to_owned(), Vec::new(), 0, 0);
    for (name, defined, keys) in known.each() {
        let (does, doubt) = decide(name, defined);
        let roles =
            keys.into_iter().filter_map(|(key, by_schema)| Some((key, FieldRole::by_key(key, does).or(by_schema)?)));
        let roles: Vec<_> = roles.filter(|&(_, role)| role != FieldRole::Other).collect();
        let listed: Vec<_> = roles.iter().map(|(key, role)| format!("{}: {}", quoted(key), role.as_str())).collect();
        let listed = if listed.is_empty() { String::new() } else { format!(", roles: {{{}}}", listed.join(", ")) };
        policy.extend(doubt.iter().map(|doubt| format!("  # unsure: {doubt}\n")));
        policy += &format!("  {}: {{does: {}{listed}}}\n", quoted(&literal(name)), does.as_str());
        cases.extend(roles.iter().filter_map(|&(key, role)| Some(case(name, key, sample(does, role)?))));
        (tools, unsure) = (tools + 1, unsure + usize::from(doubt.is_some()));
    }
    let bare: String = known.each().map(|(name, ..)| format!("    - {{call: {}}}\n", quoted(name))).collect();
    cases.push(format!("- case: no tool is forbidden outright\n  steps:\n{bare}"));
    Drafted { policy, cases: cases.join("\n"), tools, unsure }
}
