//! The results, printed as a Markdown table while they come in.

use std::{env, fs, thread};

use sinkwatch_tests::{Scene, Tier, host};

use crate::overhead::clock;
use crate::sample::Sample;

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
    PerSecond,
}

impl Unit {
    fn show(self, value: f64) -> String {
        let (value, unit) = match self {
            Self::Seconds if value < 1e-3 => (value * 1e6, "µs"),
            Self::Seconds if value < 1.0 => (value * 1e3, "ms"),
            Self::Seconds => (value, "s"),
            Self::Bytes => (value / 1e6, "MB"),
            Self::PerSecond => (value, "a second"),
        };
        let decimals = [100.0, 10.0].iter().filter(|&&limit| value < limit).count();
        format!("{value:.decimals$} {unit}")
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    /// The median, in the row's unit.
    Under(f64),
    AtLeast(f64),
    /// The ratio to what the row is measured against.
    RatioAtMost(f64),
}

pub struct Row<'a> {
    measure: String,
    unit: Unit,
    sample: &'a Sample,
    ratios: Option<Sample>,
    target: Option<Target>,
    is_void: bool,
}

impl<'a> Row<'a> {
    /// For a row about a percentile, `sample` holds that percentile of each round.
    pub fn new(measure: impl Into<String>, unit: Unit, sample: &'a Sample) -> Self {
        Self { measure: measure.into(), unit, sample, ratios: None, target: None, is_void: false }
    }

    /// `base` was measured in the same rounds.
    pub fn against(self, base: &Sample) -> Self {
        Self { ratios: Some(self.sample.ratios(base)), ..self }
    }

    pub fn target(self, target: impl Into<Option<Target>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// The target is missed unless `condition` holds too.
    pub fn provided(self, condition: bool) -> Self {
        Self { is_void: !condition, ..self }
    }

    /// The target in words, and how the row did.
    fn judged(&self, target: Target) -> (String, String) {
        let word = |met: bool| if met && !self.is_void { "met" } else { "missed" }.to_owned();
        match target {
            Target::Under(limit) => (format!("under {}", self.unit.show(limit)), word(self.sample.median() < limit)),
            Target::AtLeast(floor) => {
                (format!("at least {}", self.unit.show(floor)), word(self.sample.median() >= floor))
            }
            Target::RatioAtMost(limit) => {
                let ratios = self.ratios.as_ref().expect("a row with such a target is measured against another");
                let (low, high) = ratios.confidence();
                let doubt = if (low..high).contains(&limit) { ", within noise" } else { "" };
                (format!("at most {limit}×"), word(ratios.median() <= limit) + doubt)
            }
        }
    }
}

pub struct Report {
    /// The tier that the daemon picks here.
    pub tier: Tier,
}

impl Report {
    /// Prints the head.
    pub fn begin() -> Self {
        // In a guest a start takes long, and the harness checks each against this variable anyway.
        let tier = match env::var("SINKWATCH_TEST_TIER") {
            Ok(name) => serde_json::from_value(name.into()).expect("a tier"),
            Err(_) => Scene::private("", "").tier(),
        };
        let kernel = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
        let processor = field_of("/proc/cpuinfo", "model name");
        let memory = field_of("/proc/meminfo", "MemTotal").trim_end_matches(" kB").parse::<f64>().unwrap_or(f64::NAN);
        let place = match (host::is_guest(), clock::counts_instructions()) {
            (true, true) => "**emulated** guest in which a nanosecond is an instruction, ",
            (true, false) => "guest, ",
            (false, _) => "",
        };
        println!(
            "\nTier `{}`: {place}Linux {}, {} × {processor}, {:.0} GiB\n",
            format!("{tier:?}").to_lowercase(),
            kernel.trim(),
            thread::available_parallelism().unwrap(),
            memory / f64::from(1 << 20),
        );
        println!("| Measure | Median | Spread | Ratio (95% range) | Target | |\n|---|--:|--:|--:|---|---|");
        Self { tier }
    }

    pub fn add(&self, row: Row) {
        let (median, spread) = (row.unit.show(row.sample.median()), 100.0 * row.sample.spread());
        let ratio = row.ratios.as_ref().map_or_else(String::new, |ratios| {
            let (low, high) = ratios.confidence();
            let decimals = if ratios.median() < 2.0 { 3 } else { 1 };
            format!("{:.decimals$}× ({low:.decimals$} to {high:.decimals$})", ratios.median())
        });
        let (target, outcome) = row.target.map(|target| row.judged(target)).unwrap_or_default();
        println!("| {} | {median} | ±{spread:.1}% | {ratio} | {target} | {outcome} |", row.measure);
    }
}

/// The value of the first `name: value` line in a file of /proc.
fn field_of(file: &str, name: &str) -> String {
    let text = fs::read_to_string(file).unwrap();
    let value = text.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| key.trim() == name);
    value.map_or("unknown", |(_, value)| value.trim()).to_owned()
}
