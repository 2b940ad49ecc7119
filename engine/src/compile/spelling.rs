//! Spells what clauses name as patterns over the texts of [`sinkwatch_common::text`].

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sinkwatch_common::grants::Rights;
use sinkwatch_common::tables::Family;
use sinkwatch_common::text::{
    ABSTRACT_TAG, ADDRESS_TAG, DELETED_TAG, FACT_TAG, HOST_TAG, LOOKUP_TAG, REPLY_TAG, SCRIPT_END, SCRIPT_TAG,
    hex_digit,
};

use super::Host;
use super::layout::Layout;
use crate::glob::Glob;
use crate::label::LabelBits;
use crate::lift;
use crate::pattern::{ByteSet, Pattern, Token};
use crate::policy::{Actors, Block, Clause, Destination, HostList, Hosts, Persisted, Ports, Target};

/// Links that lead somewhere else for each process, so that where they lead for the compiler means nothing.
const PER_PROCESS: [&str; 6] =
    ["/proc/self", "/proc/thread-self", "/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr"];

/// A pattern, and the bit that a match sets.
pub(super) type Entry = (Pattern, usize);

/// The patterns of one [`Family`].
#[derive(Default)]
pub(super) struct Vocabulary {
    pub targets: Vec<Entry>,
    pub excepts: Vec<Entry>,
}

/// The long lists of hosts, each with the bit that a match sets.
pub(super) type HostLists = Vec<(Side, Arc<HostList>, usize)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Target,
    Except,
}

pub(super) fn spell(
    layout: &Layout,
    persisted: &[Persisted],
    host: &Host,
    labels: &LabelBits,
) -> (BTreeMap<Family, Vocabulary>, HostLists) {
    let mut speller =
        Speller { host, labels, bit: 0, spared: Vec::new(), families: BTreeMap::new(), lists: Vec::new() };
    layout.0.iter().for_each(|&(bit, clause)| speller.clause(bit, clause));
    for (bit, entry) in persisted.iter().enumerate() {
        speller.bit = bit;
        speller.targets(Family::Persist, Side::Target, &entry.paths);
        speller.targets(Family::Persist, Side::Except, &entry.excepts);
    }
    (speller.families, speller.lists)
}

struct Speller<'a> {
    host: &'a Host<'a>,
    labels: &'a LabelBits,
    /// What the patterns now being added set.
    bit: usize,
    /// The paths that their clause excepts.
    spared: Vec<Pattern>,
    families: BTreeMap<Family, Vocabulary>,
    lists: HostLists,
}

impl Speller<'_> {
    fn add(&mut self, family: Family, side: Side, patterns: impl IntoIterator<Item = Pattern>) {
        let Vocabulary { targets, excepts } = self.families.entry(family).or_default();
        let entries = if side == Side::Target { targets } else { excepts };
        entries.extend(patterns.into_iter().map(|pattern| (pattern, self.bit)));
    }

    fn clause(&mut self, bit: usize, clause: &Clause) {
        self.bit = bit;
        let spared = clause.excepts.iter().filter_map(|it| if let Target::Path(glob) = it { Some(glob) } else { None });
        self.spared = spared.flat_map(|glob| &glob.patterns).flat_map(|pattern| self.anchored(pattern)).collect();
        self.targets(Family::Path, Side::Target, &clause.targets);
        self.targets(Family::Path, Side::Except, &clause.excepts);
        if clause.names_unix_sockets() {
            let socket = Pattern::literal(self.host.socket.as_os_str().as_bytes());
            // Wherever it is by now: no author wrote this exception.
            self.add(Family::Path, Side::Except, self.resolved(Side::Target, &socket));
        }
        let only = [Family::OnlyAgent, Family::OnlyTool, Family::OnlyProgram];
        self.actors(only, Side::Target, &clause.only);
        self.actors(only, Side::Except, &clause.ceded);
        self.actors([Family::UnlessAgent, Family::UnlessTool, Family::UnlessProgram], Side::Target, &clause.unless);
        // Loading code into such a program gains nothing over replacing it.
        let by_name = clause.unless.programs.iter().any(Target::floats);
        self.add(Family::UnlessProgram, Side::Target, by_name.then(|| Pattern::literal(&[FACT_TAG])));
        for (own_bit, argument) in (bit - clause.args.len()..).zip(&clause.args) {
            self.bit = own_bit;
            // See `sinkwatch_common::matcher::match_argument`.
            let side = if argument.is_subcommand { Side::Except } else { Side::Target };
            self.names(Family::Argument, side, &argument.choices);
        }
    }

    fn actors(&mut self, [agent, tool, program]: [Family; 3], side: Side, actors: &Actors) {
        self.names(agent, side, &actors.agents);
        self.names(tool, side, &actors.tools);
        self.add(tool, side, actors.tools.iter().flat_map(|glob| &glob.patterns).filter_map(lift::with_tags));
        self.targets(program, side, &actors.programs);
    }

    fn names(&mut self, family: Family, side: Side, globs: &[Glob]) {
        self.add(family, side, globs.iter().flat_map(|glob| &glob.patterns).cloned());
    }

    /// Paths go to the family `paths`.
    fn targets(&mut self, paths: Family, side: Side, targets: &[Target]) {
        // What `unless` matches is let off too.
        let effect = if paths == Family::UnlessProgram { Side::Except } else { side };
        for target in targets {
            let resolved = |glob: &Glob| -> Vec<_> {
                let anchored = glob.patterns.iter().flat_map(|pattern| self.anchored(pattern));
                anchored.flat_map(|it| [self.resolved(effect, &it), self.linked(effect, &it)]).flatten().collect()
            };
            let (tag, patterns): (&[u8], Vec<_>) = match target {
                Target::Path(glob) => (b"", resolved(glob)),
                Target::Deleted(glob) => (DELETED_TAG, resolved(glob)),
                Target::Memfd(glob) => (b"/memfd:", glob.patterns.clone()),
                Target::Abstract(glob) => (&[ABSTRACT_TAG], glob.patterns.clone()),
                Target::Script(program, script) => {
                    let (programs, end) = (resolved(program), [Token::Byte(SCRIPT_END)]);
                    let scripts = script.patterns.iter().flat_map(|pattern| self.anchored(pattern));
                    let with = |script: Pattern| programs.iter().map(move |it| script.clone().then(&end).then(&it.0));
                    (&[SCRIPT_TAG], scripts.flat_map(with).collect())
                }
                Target::Labelled(label) => (&[FACT_TAG], self.labels.bit(label).map(with_bit).into_iter().collect()),
                Target::Granted(Rights(right)) => {
                    self.add(Family::Network, side, [Pattern::literal(&[FACT_TAG, Rights::letter(right.ilog2())])]);
                    continue;
                }
                Target::Reply(block) => {
                    self.add(Family::Network, side, [address(REPLY_TAG, *block)]);
                    continue;
                }
                Target::Listed(list) => {
                    self.list(side, list);
                    continue;
                }
                Target::Network(destination) => {
                    self.destination(side, destination);
                    continue;
                }
            };
            self.add(paths, side, patterns.iter().map(|pattern| Pattern::literal(tag).then(&pattern.0)));
        }
    }

    /// With each folder that a leading `~` or `.` stands for.
    fn anchored(&self, pattern: &Pattern) -> Vec<Pattern> {
        let literal = |folder: &PathBuf| Pattern::literal(folder.as_os_str().as_bytes());
        let folders: Vec<_> = match pattern.0.first() {
            Some(Token::Byte(b'~')) => {
                let usual =
                    [Pattern::literal(b"/root"), Pattern::literal(b"/home/").then(&[Token::Run(ByteSet::SEGMENT)])];
                self.host.folders.homes.iter().map(literal).chain(usual).collect()
            }
            Some(Token::Byte(b'.')) => self.host.folders.projects.iter().map(literal).collect(),
            _ => return vec![pattern.clone()],
        };
        folders.into_iter().map(|folder| folder.then(&pattern.0[1..])).collect()
    }

    /// The targets of the known links that the pattern names, or that it leads through. No exception follows them.
    fn linked(&self, side: Side, pattern: &Pattern) -> Vec<Pattern> {
        let (mut found, prefix) = (Vec::new(), pattern.prefix());
        for (link, target) in self.host.folders.links.iter().filter(|_| side == Side::Target) {
            let (link, target) = (link.as_os_str().as_bytes(), Pattern::literal(target.as_os_str().as_bytes()));
            if prefix.strip_prefix(link).is_some_and(|rest| rest.starts_with(b"/")) {
                found.push(target.then(&pattern.0[link.len()..]));
            } else if pattern.matches(link)
                && !pattern.covers_all_from(&prefix)
                && !self.spared.iter().any(|it| it.matches(link))
            {
                found.push(target);
            }
        }
        found
    }

    /// The pattern as written, and with the symlinks in its fixed part resolved. A whole path may itself be a link, so
    /// it yields both the link, which can be deleted or replaced, and what the link points at.
    fn resolved(&self, side: Side, pattern: &Pattern) -> Vec<Pattern> {
        let resolve = if side == Side::Except { self.host.resolve_exception } else { self.host.resolve };
        let prefix = pattern.prefix();
        let folder = prefix.iter().rposition(|&byte| byte == b'/');
        let mut spellings = vec![pattern.clone()];
        for end in folder.into_iter().chain(pattern.is_literal().then_some(prefix.len())).filter(|&end| end > 0) {
            let written = Path::new(OsStr::from_bytes(&prefix[..end]));
            if PER_PROCESS.iter().any(|link| written.starts_with(link)) {
                continue;
            }
            let (real, rest) = (resolve(written), &pattern.0[end..]);
            let real = real.as_os_str().as_bytes();
            let real = if rest.is_empty() { real } else { real.strip_suffix(b"/").unwrap_or(real) };
            spellings.push(Pattern::literal(real).then(rest));
        }
        spellings.dedup();
        spellings
    }

    fn list(&mut self, side: Side, list: &Arc<HostList>) {
        for &(ref name, known) in self.host.hosts_file {
            let ports = list.ports_of_name(name.trim_end_matches('.'));
            self.add(
                Family::Network,
                side,
                ports.into_iter().flat_map(|port| addresses(known.into(), port.map(Ports::from))),
            );
        }
        self.lists.push((side, Arc::clone(list), self.bit));
    }

    fn destination(&mut self, side: Side, &Destination { ref hosts, port }: &Destination) {
        let (blocks, names) = match hosts {
            Hosts::Any => (vec![Block::EVERYTHING], vec![Pattern(vec![Token::ANYTHING])]),
            Hosts::Block(block) => (block.as_written(), Vec::new()),
            Hosts::Named(glob) => {
                let known = self.host.hosts_file.iter().filter(|(name, _)| glob.matches(name.trim_end_matches('.')));
                (known.map(|&(_, address)| address.into()).collect(), glob.patterns.clone())
            }
        };
        self.add(Family::Network, side, blocks.into_iter().flat_map(|block| addresses(block, port)));
        for name in names {
            let host = Pattern::literal(&[HOST_TAG]).then(&name.0).then(&[Token::Byte(b':')]);
            self.add(Family::Network, side, port_digits(port).iter().map(|digits| host.clone().then(digits)));
            // A name that is denied on one port is still needed for the others, and one that is allowed on any is too.
            if port.is_none() || side == Side::Except {
                self.add(Family::Network, side, [Pattern::literal(&[LOOKUP_TAG]).then(&name.0)]);
            }
        }
    }
}

/// Matches the hex spelling of any set of labels that has this one.
fn with_bit(bit: usize) -> Pattern {
    let digit =
        |index| (0..16).filter(|value| index != 15 - bit / 4 || value >> (bit % 4) & 1 != 0).map(hex_digit).collect();
    Pattern((0..16).map(|index| Token::OneOf(digit(index))).collect())
}

fn address(tag: u8, block: Block) -> Pattern {
    let digits = hex_digits(&block.address.to_be_bytes(), block.length as usize);
    Pattern::literal(&[tag]).then(&digits[..block.length.div_ceil(4) as usize]).then(&[Token::ANYTHING])
}

fn addresses(block: Block, ports: Option<Ports>) -> Vec<Pattern> {
    if ports.is_none() {
        return vec![address(ADDRESS_TAG, block)];
    }
    let start = Pattern::literal(&[ADDRESS_TAG]).then(&hex_digits(&block.address.to_be_bytes(), block.length as usize));
    port_digits(ports).iter().map(|digits| start.clone().then(digits)).collect()
}

fn port_digits(ports: Option<Ports>) -> Vec<Vec<Token>> {
    let digits = |(first, fixed_bits): (u16, u32)| hex_digits(&first.to_be_bytes(), fixed_bits as usize);
    ports.map_or_else(|| vec![digits((0, 0))], |ports| ports.blocks().map(digits).collect())
}

/// Matches the hex spelling of any value that shares its first `fixed_bits` bits with `bytes`.
fn hex_digits(bytes: &[u8], fixed_bits: usize) -> Vec<Token> {
    let nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    let digit = |(index, nibble): (usize, u8)| match 4 - fixed_bits.saturating_sub(4 * index).min(4) {
        0 => Token::Byte(hex_digit(nibble)),
        free => Token::OneOf((0..16).filter(|value| value >> free == nibble >> free).map(hex_digit).collect()),
    };
    nibbles.enumerate().map(digit).collect()
}
