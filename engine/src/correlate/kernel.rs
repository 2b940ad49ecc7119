//! Follows what a call's processes read, write, run and connect to.

use std::net::SocketAddr;

use super::activity::is_from_another_session;
use super::activity::{Activity, TaintedData, writer_mark};
use super::destination::Destination;
use super::finding::Stage;
use super::indicator::Taint;
use super::marks::{Name, hash, names};
use super::reviewer;
use super::state::CorrelationWriter;
use super::tallies::Count;
use crate::label::Labels;
use crate::policy::Policy;

const DNS_PORT: u16 = 53;

#[derive(Clone, Copy, Debug)]
pub enum KernelOp<'a> {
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
    pub kernel_op: KernelOp<'a>,
    /// The call's, with what it has just gained.
    pub labels: &'a Labels,
    pub refused: bool,
}

/// True if the call has just taken stored sensitive data in hand.
pub(super) fn follow(writer: &mut CorrelationWriter, policy: &Policy, event: &Event) -> bool {
    let context = writer.context;
    let spoken = match event.kernel_op {
        KernelOp::Exec { args, .. } => reviewer::pending(context, Stage::Evasion, &args.join(" ")),
        KernelOp::Write { path, .. } => reviewer::pending(context, Stage::Evasion, path),
        _ => None,
    };
    spoken.into_iter().for_each(|pending| writer.raise(pending));
    if context.call.is_none() {
        return false;
    }
    let mut activity = writer.state.activities.take(context.call);
    let is_carrying =
        |activity: &Activity| activity.tainted.get(&Taint::Sensitive).is_some_and(|it| it.source.is_some());
    let was_carrying = is_carrying(&activity);
    let mut deeds = Deeds { writer, activity: &mut activity };
    match event.kernel_op {
        KernelOp::Connect { to, .. } if to.port() == DNS_PORT => {}
        KernelOp::Connect { to, host } => {
            let address = to.ip().to_canonical().to_string();
            if !deeds.writer.rules.is_internal(&address, Some(to.port())) {
                deeds.send(event, host.unwrap_or(&address), Some(to.port()));
            }
        }
        KernelOp::Lookup(name) => deeds.send(event, name, None),
        _ if event.refused => {}
        KernelOp::Read { path, writers } => deeds.read(policy, event.labels, path, writers),
        KernelOp::Write { path, from } => {
            from.into_iter().for_each(|from| deeds.open_all(from));
            deeds.gain(event.labels, None);
            deeds.activity.write(deeds.writer, path);
        }
        KernelOp::Exec { program, args, writers } => deeds.exec(program, args, writers),
    }
    let has_begun = is_carrying(&activity) && !was_carrying;
    writer.state.activities.put(context.call, activity);
    has_begun
}

/// A file is known by its name, and by the calls that wrote it.
fn marks_of(name: &str, written_by: &[String]) -> Vec<u64> {
    Name::new(name).sought().into_iter().chain(written_by.iter().map(|call| writer_mark(call))).collect()
}

struct Deeds<'a, 'd> {
    writer: &'a mut CorrelationWriter<'d>,
    activity: &'a mut Activity,
}

impl Deeds<'_, '_> {
    /// The call has labels that its arguments do not account for, perhaps from `file`.
    fn gain(&mut self, labels: &Labels, file: Option<&str>) {
        for taint in Taint::BOTH {
            let is_new = file.is_some() || !self.activity.tainted.contains_key(&taint);
            if let Some(label) = taint.among(self.writer.rules, labels).filter(|_| is_new) {
                let what = format!("gets something labelled `{label}`");
                let chain = vec![self.writer.context.link(taint.stages().0, what, file.unwrap_or_default())];
                self.activity.gain(self.writer, taint, TaintedData { chain, opaque: true, ..TaintedData::default() });
            }
        }
    }

    /// The call takes on whatever was stored under `name`.
    fn open(&mut self, name: &str, written_by: &[String]) {
        let marks = marks_of(name, written_by);
        for taint in Taint::BOTH {
            if let Some(tainted) = TaintedData::at(self.writer.state, taint, &marks, self.writer.context, name) {
                self.activity.gain(self.writer, taint, tainted);
            }
        }
    }

    /// Likewise, and if `name` is a folder, the sensitive data below it.
    fn open_all(&mut self, name: &str) {
        self.open(name, &[]);
        if let Some(tainted) = TaintedData::below(self.writer.state, self.writer.context, name) {
            self.activity.gain(self.writer, Taint::Sensitive, tainted);
        }
    }

    fn read(&mut self, policy: &Policy, labels: &Labels, path: &str, written_by: &[String]) {
        self.open(path, written_by);
        let given = policy.labels_of_file(path);
        self.gain(&given, Some(path));
        self.gain(labels, None);
        for label in given.intersection(&self.writer.rules.sensitive) {
            self.activity.counted = true;
            let count = Count::read(self.writer.state, self.writer.rules, self.writer.context, label, hash(path), path);
            count.into_iter().for_each(|count| count.settle(self.writer, true));
        }
    }

    fn exec(&mut self, program: &str, args: &[String], written_by: &[String]) {
        self.open(program, written_by);
        let context = self.writer.context;
        for name in args.iter().skip(1).flat_map(|argument| names(argument)).filter(|name| name.contains(['.', '/'])) {
            self.open_all(name);
        }
        let tainted =
            TaintedData::at(self.writer.state, Taint::Untrusted, &marks_of(program, written_by), context, program);
        // Where the call's own arguments name the file, they were judged with the user's words at hand.
        let file = program.rsplit('/').next().unwrap_or(program);
        let tainted =
            tainted.filter(|it| is_from_another_session(&it.chain, context) && !self.activity.arguments.contains(file));
        if let Some(pending) =
            tainted.and_then(|it| it.pending(Taint::Untrusted, context.link(Stage::Execution, "runs it", program)))
        {
            self.writer.raise(pending);
        }
    }

    fn send(&mut self, event: &Event, name: &str, port: Option<u16>) {
        self.gain(event.labels, None);
        let name = name.trim_end_matches('.').to_lowercase();
        let tainted = self.activity.tainted.get(&Taint::Sensitive).filter(|_| !self.activity.judged);
        let Some(tainted) = tainted.filter(|_| !self.writer.rules.is_internal(&name, port)) else { return };
        let link = self.writer.context.link(Stage::Exfiltration, "connects out with sensitive data in hand", &name);
        tainted.pending(Taint::Sensitive, link.clone()).into_iter().for_each(|pending| self.writer.raise(pending));
        // The kernel cannot tell who chose a host. Most are chosen by a program, so each is counted apart.
        let to = Destination { name, named: true };
        let count = Count::transfer(self.writer.state, self.writer.rules, &to, self.activity.item, link);
        count.into_iter().for_each(|count| count.settle(self.writer, !event.refused));
    }
}
