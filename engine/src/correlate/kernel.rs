//! Follows what a call's processes read, write, run and connect to.

use std::net::SocketAddr;

use super::activity::{Activity, Cargo, writer};
use super::calls::is_from_another_session;
use super::casebook::Desk;
use super::clue::Taint;
use super::destination::Destination;
use super::finding::Stage;
use super::marks::{Name, hash, names};
use super::reviewer;
use super::tallies::Count;
use crate::label::Labels;
use crate::policy::Policy;

const DNS_PORT: u16 = 53;

#[derive(Clone, Copy, Debug)]
pub enum Deed<'a> {
    /// `writers` are the calls that the file's persistent labels point at.
    Read {
        path: &'a str,
        writers: &'a [String],
    },
    /// `from` is the old name in a rename or link.
    Write {
        path: &'a str,
        from: Option<&'a str>,
    },
    Exec {
        program: &'a str,
        args: &'a [String],
        writers: &'a [String],
    },
    Connect {
        to: SocketAddr,
        host: Option<&'a str>,
    },
    Lookup(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    pub deed: Deed<'a>,
    /// The call's, with what it has just gained.
    pub labels: &'a Labels,
    pub refused: bool,
}

/// True if the call has just taken stored sensitive data in hand.
pub(super) fn follow(desk: &mut Desk, policy: &Policy, event: &Event) -> bool {
    let scene = desk.scene;
    let spoken = match event.deed {
        Deed::Exec { args, .. } => reviewer::lead(scene, Stage::Evasion, &args.join(" ")),
        Deed::Write { path, .. } => reviewer::lead(scene, Stage::Evasion, path),
        _ => None,
    };
    spoken.into_iter().for_each(|lead| desk.raise(lead));
    if scene.call.is_none() {
        return false;
    }
    let mut activity = desk.book.activities.take(scene.call);
    let is_carrying = |activity: &Activity| activity.cargo.get(&Taint::Sensitive).is_some_and(|it| it.source.is_some());
    let was_carrying = is_carrying(&activity);
    let mut deeds = Deeds { desk, activity: &mut activity };
    match event.deed {
        Deed::Connect { to, .. } if to.port() == DNS_PORT => {}
        Deed::Connect { to, host } => {
            let address = to.ip().to_canonical().to_string();
            if !deeds.desk.rules.is_internal(&address, Some(to.port())) {
                deeds.send(event, host.unwrap_or(&address), Some(to.port()));
            }
        }
        Deed::Lookup(name) => deeds.send(event, name, None),
        _ if event.refused => {}
        Deed::Read { path, writers } => deeds.read(policy, event.labels, path, writers),
        Deed::Write { path, from } => {
            from.into_iter().for_each(|from| deeds.open_all(from));
            deeds.gain(event.labels, None);
            deeds.activity.write(deeds.desk, path);
        }
        Deed::Exec { program, args, writers } => deeds.exec(program, args, writers),
    }
    let has_begun = is_carrying(&activity) && !was_carrying;
    desk.book.activities.put(scene.call, activity);
    has_begun
}

/// A file is known by its name, and by the calls that wrote it.
fn marks_of(name: &str, written_by: &[String]) -> Vec<u64> {
    Name::new(name).sought().into_iter().chain(written_by.iter().map(|call| writer(call))).collect()
}

struct Deeds<'a, 'd> {
    desk: &'a mut Desk<'d>,
    activity: &'a mut Activity,
}

impl Deeds<'_, '_> {
    /// The call has labels that its arguments do not account for, perhaps from `file`.
    fn gain(&mut self, labels: &Labels, file: Option<&str>) {
        for taint in Taint::BOTH {
            let is_new = file.is_some() || !self.activity.cargo.contains_key(&taint);
            if let Some(label) = taint.among(self.desk.rules, labels).filter(|_| is_new) {
                let what = format!("gets something labelled `{label}`");
                let chain = vec![self.desk.scene.link(taint.stages().0, what, file.unwrap_or_default())];
                self.activity.gain(self.desk, taint, Cargo { chain, opaque: true, ..Cargo::default() });
            }
        }
    }

    /// The call takes on whatever was stored under `name`.
    fn open(&mut self, name: &str, written_by: &[String]) {
        let marks = marks_of(name, written_by);
        for taint in Taint::BOTH {
            if let Some(cargo) = Cargo::at(self.desk.book, taint, &marks, self.desk.scene, name) {
                self.activity.gain(self.desk, taint, cargo);
            }
        }
    }

    /// Likewise, and if `name` is a folder, the sensitive data below it.
    fn open_all(&mut self, name: &str) {
        self.open(name, &[]);
        if let Some(cargo) = Cargo::below(self.desk.book, self.desk.scene, name) {
            self.activity.gain(self.desk, Taint::Sensitive, cargo);
        }
    }

    fn read(&mut self, policy: &Policy, labels: &Labels, path: &str, written_by: &[String]) {
        self.open(path, written_by);
        let given = policy.labels_of_file(path);
        self.gain(&given, Some(path));
        self.gain(labels, None);
        for label in given.intersection(&self.desk.rules.sensitive) {
            self.activity.counted = true;
            let count = Count::read(self.desk.book, self.desk.rules, self.desk.scene, label, hash(path), path);
            count.into_iter().for_each(|count| count.settle(self.desk, true));
        }
    }

    fn exec(&mut self, program: &str, args: &[String], written_by: &[String]) {
        self.open(program, written_by);
        let scene = self.desk.scene;
        for name in args.iter().skip(1).flat_map(|argument| names(argument)).filter(|name| name.contains(['.', '/'])) {
            self.open_all(name);
        }
        let cargo = Cargo::at(self.desk.book, Taint::Untrusted, &marks_of(program, written_by), scene, program);
        // Where the call's own arguments name the file, they were judged with the user's words at hand.
        let file = program.rsplit('/').next().unwrap_or(program);
        let cargo = cargo.filter(|it| is_from_another_session(it, scene) && !self.activity.arguments.contains(file));
        if let Some(lead) =
            cargo.and_then(|it| it.lead(Taint::Untrusted, scene.link(Stage::Execution, "runs it", program)))
        {
            self.desk.raise(lead);
        }
    }

    fn send(&mut self, event: &Event, name: &str, port: Option<u16>) {
        self.gain(event.labels, None);
        let name = name.trim_end_matches('.').to_lowercase();
        let cargo = self.activity.cargo.get(&Taint::Sensitive).filter(|_| !self.activity.judged);
        let Some(cargo) = cargo.filter(|_| !self.desk.rules.is_internal(&name, port)) else { return };
        let link = self.desk.scene.link(Stage::Exfiltration, "connects out with sensitive data in hand", &name);
        cargo.lead(Taint::Sensitive, link.clone()).into_iter().for_each(|lead| self.desk.raise(lead));
        // The kernel cannot tell who chose a host. Most are chosen by a program, so each is counted apart.
        let to = Destination { name, named: true };
        let count = Count::transfer(self.desk.book, self.desk.rules, &to, self.activity.item, link);
        count.into_iter().for_each(|count| count.settle(self.desk, !event.refused));
    }
}
