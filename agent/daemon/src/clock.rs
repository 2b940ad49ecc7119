//! The probes count time from boot.

use jiff::{SignedDuration, Timestamp};
use rustix::time::{ClockId, clock_gettime};

pub fn boot_time() -> Timestamp {
    let up = clock_gettime(ClockId::Boottime);
    let now = Timestamp::now();
    now.checked_sub(SignedDuration::from_secs(up.tv_sec) + SignedDuration::from_nanos(up.tv_nsec)).unwrap_or(now)
}
