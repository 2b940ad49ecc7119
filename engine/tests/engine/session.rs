//! A conversation to put calls to the gate in.

use serde_json::{Value, json};
use sinkwatch_engine::destinations::Circumstances;
use sinkwatch_engine::{
    Decision, Declared, Entry, Labelling, Labels, Ledger, Moment, Observed, Policy, ToolCall, Totals, Verdict, gate,
};

use crate::machine::policy;

pub struct Session {
    pub ledger: Ledger,
    pub policy: Policy,
    pub inherited: Labels,
    pub circumstances: Circumstances,
    pub id: &'static str,
    pub now: Moment,
    totals: Totals,
    declared: Vec<Declared>,
    calls: usize,
}

impl Session {
    pub fn new(body: &str, observed: &[(&str, &str)]) -> Self {
        let (ledger, inherited, now, totals, declared, calls) = Default::default();
        let (policy, circumstances) = (policy(body), Circumstances::default());
        let mut session = Self { ledger, policy, inherited, circumstances, id: "first", now, totals, declared, calls };
        observed.iter().for_each(|(source, text)| session.observe(source, text));
        session
    }

    pub fn observe(&mut self, source: &str, text: &str) {
        self.add(text, Labels::from([self.policy.source(source).unwrap()]).into(), None);
    }

    fn add(&mut self, text: &str, labelling: Labelling, call: Option<String>) {
        self.ledger.add(&Entry::Observed(Observed { text: text.to_owned(), labelling, time: self.now, call }));
    }

    pub fn declare(&mut self, path: Value, source: &str) {
        let (path, source) = (serde_json::from_value(path).unwrap(), self.policy.source(source).unwrap());
        self.declared.push(Declared { path, source });
    }

    pub fn call_as(&self, agent: &str, tool: &str, args: &Value) -> Decision {
        let (args, declared, inherited) = (args.as_object().unwrap(), &self.declared, &self.inherited);
        let (id, session, now) = (&format!("c{}", self.calls), self.id, self.now);
        let call =
            ToolCall { id, agent, session, tool, args, declared, inherited, circumstances: &self.circumstances, now };
        gate(&self.policy, &self.ledger, &self.totals, &call)
    }

    pub fn call(&self, args: Value) -> Decision {
        self.call_as("support", "send", &args)
    }

    pub fn passes(&self, args: Value) -> bool {
        self.call(args).verdict == Verdict::Allow
    }

    /// Judges a call, and if it may, lets it return `result`.
    pub fn run(&mut self, tool: &str, args: Value, result: &str) -> Verdict {
        let Decision { verdict, issued, spends, .. } = self.call_as("support", tool, &args);
        self.calls += 1;
        if verdict <= Verdict::Strip {
            let call = issued.call.clone();
            self.ledger.add(&Entry::Issued(issued));
            spends.into_iter().for_each(|spend| self.totals.add(spend));
            self.add(result, self.policy.returns(tool), Some(call));
        }
        verdict
    }

    pub fn labels(&self, value: impl Into<Value>) -> String {
        names(&self.call(json!({"x": value.into()})).labels)
    }

    /// Each way in which `value` was found, like `field:web text:file`.
    pub fn forms(&self, value: impl Into<Value>) -> String {
        let evidence = self.call(json!({"x": value.into()})).evidence;
        let whole = evidence.iter().filter(|it| json!(it.what) == "value");
        whole
            .map(|it| format!("{}:{}", json!(it.found).as_str().unwrap(), names(&it.sources)))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

pub fn names(labels: &Labels) -> String {
    labels.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
