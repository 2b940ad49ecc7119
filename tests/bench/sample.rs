//! Interleaved runs, and their statistics.

use std::time::Instant;

/// Measurements of one thing, in the order they were taken. There is at least one.
#[derive(Clone, Debug)]
pub struct Sample(Vec<f64>);

impl FromIterator<f64> for Sample {
    fn from_iter<Values: IntoIterator<Item = f64>>(values: Values) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        assert!(!values.is_empty(), "nothing was measured");
        Self(values)
    }
}

impl Sample {
    /// The value that `percent` of the measurements do not exceed, interpolated between the two nearest.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let position = (sorted.len() - 1) * percent;
        let (below, above) = (sorted[position / 100], sorted[position.div_ceil(100)]);
        below + (above - below) * (position % 100) as f64 / 100.0
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    /// Half the distance between the quartiles, as a share of the median.
    pub fn spread(&self) -> f64 {
        let half = (self.percentile(75) - self.percentile(25)) / 2.0;
        if half == 0.0 { 0.0 } else { half / self.median().abs() }
    }

    /// Each measurement over the one of the same round in `base`, so that what slows a whole round cancels out.
    pub fn ratios(&self, base: &Self) -> Self {
        assert_eq!(self.0.len(), base.0.len(), "the samples are not of the same rounds");
        self.0.iter().zip(&base.0).map(|(value, base)| value / base).collect()
    }

    /// Each measurement less the one of the same round in `base`.
    pub fn less(&self, base: &Self) -> Self {
        self.0.iter().zip(&base.0).map(|(value, base)| value - base).collect()
    }

    /// The range that holds the true median 19 times in 20, whatever the distribution. With fewer than six
    /// measurements no range is that sure, and this is all of them.
    pub fn confidence(&self) -> (f64, f64) {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        // How many measurements fall below the true median is binomial. Leave out as many as make up 2.5% of that.
        let count = sorted.len();
        let mut log_chance = -(count as f64) * 2f64.ln();
        let (mut tail, mut left_out) = (log_chance.exp(), 0);
        loop {
            log_chance += ((count - left_out) as f64 / (left_out + 1) as f64).ln();
            tail += log_chance.exp();
            if tail > 0.025 {
                return (sorted[left_out], sorted[count - 1 - left_out]);
            }
            left_out += 1;
        }
    }
}

/// The order of `count` variants in a round. Every other round runs backwards, and each pair starts one variant further
/// on, so that neither drift nor what ran just before favours one.
pub fn order(round: usize, count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.rotate_left(round / 2 % count);
    if round % 2 == 1 {
        order.reverse();
    }
    order
}

/// Measures each variant once in every round, after a round of warming up.
pub fn interleave<Variant>(
    rounds: usize,
    variants: &[Variant],
    mut measure: impl FnMut(&Variant) -> f64,
) -> Vec<Sample> {
    let mut taken = vec![Vec::new(); variants.len()];
    for round in 0..=rounds {
        for index in order(round, variants.len()) {
            taken[index].push(measure(&variants[index]));
        }
    }
    taken.into_iter().map(|values| values.into_iter().skip(1).collect()).collect()
}

/// Measures one thing in every round, after a round of warming up.
pub fn repeat(rounds: usize, mut measure: impl FnMut() -> f64) -> Sample {
    measure();
    (0..rounds).map(|_| measure()).collect()
}

/// How long `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}
