//! The command line: which groups to run, and how thoroughly.

#[derive(Default)]
pub struct Options {
    /// Empty for all.
    pub groups: Vec<String>,
    /// Leaves out a named group that does not usually run here, for a caller that names it on the host and in guests.
    pub usual_place: bool,
    quick: bool,
    rounds: Option<usize>,
}

impl Options {
    pub fn parse(mut words: impl Iterator<Item = String>, groups: &[&str]) -> Result<Self, String> {
        let mut options = Self::default();
        while let Some(word) = words.next() {
            match word.as_str() {
                // `cargo bench` adds this.
                "--bench" => {}
                "--quick" => options.quick = true,
                "--usual-place" => options.usual_place = true,
                "--rounds" => {
                    let rounds = words.next().and_then(|number| number.parse().ok()).filter(|&rounds| rounds > 0);
                    options.rounds = Some(rounds.ok_or("--rounds takes a number above 0")?);
                }
                group if groups.contains(&group) => options.groups.push(word),
                _ => return Err(format!("{word:?} is no option or group")),
            }
        }
        Ok(options)
    }

    /// How many rounds to run of a row that usually has `usual`.
    pub fn rounds(&self, usual: usize) -> usize {
        self.rounds.unwrap_or(if self.quick { usual.min(3) } else { usual })
    }

    /// How much work to put in one round. A quick run does a tenth, so its figures only show that the row works.
    pub fn amount(&self, usual: usize) -> usize {
        if self.quick { usual.div_ceil(10) } else { usual }
    }
}
