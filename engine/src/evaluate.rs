//! Judges a described operation by compiled tables, with the same matcher and in the same steps as the kernel.

use std::net::SocketAddr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use sinkwatch_common::grants::Rights;
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::matcher::{self, Case};
pub use sinkwatch_common::matcher::{Move, Ruling};
use sinkwatch_common::state::RuleId;
use sinkwatch_common::tables::{Family, Sink, Standing, Tables};
use sinkwatch_common::text::{HOST_TAG, LOOKUP_TAG, REPLY_TAG, SCRIPT_END, SCRIPT_TAG, Slot, TEXT_MAX};

/// Paths are resolved already, and spelt as in [`sinkwatch_common::text`].
#[derive(Clone, Copy, Debug)]
pub enum Operation<'a> {
    Read(&'a Path),
    Write(&'a Path),
    /// A read or write of what a container calls `path`.
    InVolume {
        sink: Sink,
        path: &'a Path,
        on_host: &'a Path,
    },
    Exec {
        program: &'a Path,
        /// Without the first, which is the program's own name.
        args: &'a [&'a str],
    },
    /// `names` are the host names that the address was looked up by.
    Connect {
        to: SocketAddr,
        names: &'a [&'a str],
    },
    /// A send on a connection that this client opened.
    Reply(SocketAddr),
    /// A connection to a trusted DNS server.
    Resolver {
        to: SocketAddr,
        datagram: bool,
    },
    Lookup {
        resolver: SocketAddr,
        name: &'a str,
    },
    /// A connection to a socket's path, or to `@name`.
    Unix(&'a Path),
    Rename {
        what: Move,
        from: &'a Path,
        to: &'a Path,
    },
    /// Unlike a rename, a link leaves `from` as it is.
    Link {
        what: Move,
        from: &'a Path,
        to: &'a Path,
    },
    /// One of the sinks that have no target.
    Untargeted(Sink),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Actor<'a> {
    pub agent: &'a str,
    /// None for work outside any call.
    pub tool: Option<&'a str>,
    /// None for a program that could not be named.
    pub program: Option<&'a Path>,
    /// What the program was started on, which for an interpreter is the script.
    pub script: Option<&'a Path>,
    pub provenance: Provenance,
    /// Those that the operation's destination has for this actor.
    pub rights: Rights,
    /// The process was forked under a call.
    pub sealed: bool,
    /// The agent was started by `run`.
    pub launched: bool,
}

pub fn evaluate(tables: &Tables, actor: &Actor, operation: &Operation) -> Ruling {
    let mut case = bytemuck::zeroed_box::<Case>();
    let mut hearing = Hearing { tables, case: &mut case, rights: actor.rights };
    matcher::open(hearing.case);
    hearing.name_target(operation);
    hearing.arm(actor);
    if let Operation::Exec { args, .. } = operation {
        hearing.check_arguments(args);
    }
    matcher::rule(tables, &mut case);
    case.ruling
}

/// The rules whose sink the operation matches, whoever does it and whatever their other conditions say.
pub fn rules_met_by(tables: &Tables, operation: &Operation) -> Vec<RuleId> {
    let mut case = bytemuck::zeroed_box::<Case>();
    let mut hearing = Hearing { tables, case: &mut case, rights: Rights::default() };
    matcher::open(hearing.case);
    hearing.name_target(operation);
    if let Operation::Exec { args, .. } = operation {
        hearing.check_arguments(args);
    }
    let suspects = tables.clauses.iter().enumerate().filter(|&(bit, _)| case.suspects.contains(bit));
    suspects.map(|(_, clause)| clause.rule).collect()
}

struct Hearing<'a> {
    tables: &'a Tables,
    case: &'a mut Case,
    rights: Rights,
}

impl Hearing<'_> {
    /// Puts `parts` and a NUL in `slot`. If they do not fit, it is left empty.
    fn spell(&mut self, slot: Slot, parts: &[&[u8]]) -> bool {
        let mut bytes = parts.concat();
        bytes.push(0);
        self.case.text(slot).clear();
        self.case.text(slot).set(&bytes)
    }

    fn match_spelling(&mut self, family: Family, slot: Slot, parts: &[&[u8]]) {
        if self.spell(slot, parts) {
            matcher::match_text(self.tables, self.case, family, slot);
        } else {
            matcher::match_anything(self.case);
        }
    }

    fn name_path(&mut self, sink: Sink, path: &Path) {
        self.match_spelling(Family::Path, Slot::Target, &[path.as_os_str().as_bytes()]);
        matcher::conclude(self.tables, self.case, sink);
    }

    fn name_endpoint(&mut self, address: SocketAddr, spellings: impl IntoIterator<Item = (u8, String)>) {
        self.case.text(Slot::Target).set_address(&address.into());
        matcher::match_text(self.tables, self.case, Family::Network, Slot::Target);
        for (tag, text) in spellings {
            self.match_spelling(Family::Network, Slot::Target, &[&[tag], text.as_bytes()]);
        }
        matcher::match_rights(self.tables, self.case, self.rights);
        matcher::conclude(self.tables, self.case, Sink::Connect);
    }

    fn name_move(&mut self, what: Move, from: &Path, to: &Path) {
        self.name_path(Sink::Write, to);
        if self.spell(Slot::Source, &[from.as_os_str().as_bytes()]) {
            matcher::match_move(self.tables, self.case, what, Slot::Source, Slot::Target);
        } else {
            [Sink::Read, Sink::Write, Sink::Exec].into_iter().for_each(|sink| self.name_anything(sink));
        }
    }

    fn name_anything(&mut self, sink: Sink) {
        matcher::match_anything(self.case);
        matcher::conclude(self.tables, self.case, sink);
    }

    fn name_target(&mut self, operation: &Operation) {
        let bare = |name: &str| name.trim_end_matches('.').to_owned();
        match *operation {
            Operation::Read(path) => self.name_path(Sink::Read, path),
            Operation::InVolume { sink, path, on_host } => {
                self.name_path(sink, path);
                matcher::match_exceptions(self.tables, self.case, Family::Path, Slot::Target);
                self.name_path(sink, on_host);
            }
            Operation::Write(path) => self.name_path(Sink::Write, path),
            Operation::Exec { program, .. } => self.name_path(Sink::Exec, program),
            Operation::Unix(socket) => self.name_path(Sink::Connect, socket),
            Operation::Connect { to, names } => {
                self.name_endpoint(
                    to,
                    names.iter().map(|name| (HOST_TAG, format!("{}:{:04x}", bare(name), to.port()))),
                );
            }
            Operation::Reply(to) => {
                let text = self.case.text(Slot::Target);
                text.set_address(&to.into());
                text.bytes[0] = REPLY_TAG;
                matcher::match_text(self.tables, self.case, Family::Network, Slot::Target);
                self.name_endpoint(to, []);
            }
            Operation::Resolver { to, datagram } => {
                if datagram {
                    self.case.excepted.add(&self.tables.excepts_hosts);
                    self.case.excepted.add(&self.tables.labelling);
                } else {
                    self.case.matched.add(&self.tables.names_hosts);
                }
                self.name_endpoint(to, []);
            }
            Operation::Lookup { resolver, name } => self.name_endpoint(resolver, [(LOOKUP_TAG, bare(name))]),
            Operation::Rename { what, from, to } => {
                self.name_path(Sink::Write, from);
                self.name_move(what, from, to);
            }
            Operation::Link { what, from, to } => self.name_move(what, from, to),
            Operation::Untargeted(sink) => self.name_anything(sink),
        }
    }

    /// Puts a name in the spare text, which is empty if there is none.
    fn introduce(&mut self, name: Option<&[u8]>) {
        self.case.text(Slot::Spare).clear();
        if let Some(name) = name {
            self.spell(Slot::Spare, &[name]);
        }
    }

    fn arm(&mut self, actor: &Actor) {
        self.introduce(Some(actor.agent.as_bytes()));
        matcher::identify_agent(self.tables, self.case);

        let standings = [
            (Standing::Always, true),
            (Standing::InCall, actor.tool.is_some()),
            (Standing::Sealed, actor.sealed),
            (Standing::Confined, actor.sealed || actor.launched),
        ];
        self.case.standings = standings.iter().map(|&(standing, holds)| u32::from(holds) << standing as u32).sum();
        self.case.provenance = actor.provenance;
        self.introduce(actor.tool.map(str::as_bytes));
        matcher::arm(self.tables, self.case);

        if matcher::needs_program(self.tables, self.case) {
            self.introduce(actor.program.map(|program| program.as_os_str().as_bytes()));
            matcher::match_program(self.tables, self.case);
            if let Some([script, program]) = actor.script.zip(actor.program).map(|it| [it.0, it.1].map(Path::as_os_str))
            {
                self.spell(Slot::Spare, &[&[SCRIPT_TAG], script.as_bytes(), &[SCRIPT_END], program.as_bytes()]);
                matcher::match_script(self.tables, self.case);
            }
        }
        matcher::settle(self.tables, self.case);
    }

    fn check_arguments(&mut self, args: &[&str]) {
        if !matcher::needs_arguments(self.tables, self.case) {
            return;
        }
        matcher::begin_arguments(self.case);
        for argument in args {
            for (index, piece) in [argument.as_bytes(), &[0]].concat().chunks(TEXT_MAX).enumerate() {
                self.case.text(Slot::Spare).set(piece);
                matcher::match_argument(self.tables, self.case, index > 0);
            }
        }
        matcher::settle_arguments(self.tables, self.case);
    }
}
