//! Has one of the supervisor's threads wait for the next call, and the rest stand by.
//!
//! The kernel wakes every thread that waits on a listener, for each call. Yet one thread is not enough, since it may be
//! busy or stuck. So the others look in now and then, and join if they find nobody waiting.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The longest that a call waits behind a thread that is stuck.
const PATIENCE: Duration = Duration::from_millis(4);

#[derive(Default)]
pub struct Shifts {
    state: Mutex<State>,
    roused: Condvar,
}

#[derive(Default)]
struct State {
    manned: bool,
    received: u64,
    /// Whether a thread has stopped looking in, because no calls came.
    dozing: bool,
}

impl Shifts {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `receive` once no other thread is in it.
    pub fn take<T>(&self, receive: impl FnOnce() -> T) -> T {
        let (mut state, mut seen) = (self.state(), None);
        while state.manned {
            if seen.replace(state.received) == Some(state.received) {
                state.dozing = true;
                state = self.roused.wait(state).unwrap_or_else(PoisonError::into_inner);
            } else {
                state = self.roused.wait_timeout(state, PATIENCE).unwrap_or_else(PoisonError::into_inner).0;
            }
        }
        state.manned = true;
        drop(state);

        let call = receive();
        let mut state = self.state();
        (state.manned, state.received) = (false, state.received + 1);
        if std::mem::take(&mut state.dozing) {
            self.roused.notify_all();
        }
        call
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, mpsc};
    use std::thread;

    use super::*;

    #[test]
    fn a_stuck_thread_is_relieved_even_by_those_that_were_dozing() {
        const THREADS: usize = 3;
        let (shifts, all_stuck) = (Shifts::default(), Barrier::new(THREADS));
        let (calls, listener) = mpsc::channel();
        let listener = Mutex::new(listener);
        thread::scope(|scope| {
            for _ in 0..THREADS {
                scope.spawn(|| {
                    shifts.take(|| listener.try_lock().expect("one waits at a time").recv().unwrap());
                    all_stuck.wait();
                });
            }
            while !shifts.state().dozing {
                thread::yield_now();
            }
            (0..THREADS).for_each(|call| calls.send(call).unwrap());
        });
        assert_eq!(shifts.state().received, THREADS as u64);
    }
}
