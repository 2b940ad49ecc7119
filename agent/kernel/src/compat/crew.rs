//! Keeps as few of the supervisor's threads receiving as the work needs, which is nearly always one.
//!
//! The kernel wakes every thread that waits on a listener, for each question, and on the asker's own processor. Each one
//! too many would add a fifth to the cost of an open. So the others rest, until a question is seen to wait.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

/// The longest that a question waits for a busy thread while another rests.
const BETWEEN_LOOKS: Duration = Duration::from_millis(1);
/// A thread rests after so many answers in a row, for which another was free.
const SPARE_TURNS: u32 = 16;

#[derive(Default)]
pub struct Crew {
    receiving: AtomicUsize,
    /// Whether a question has been received since the last look.
    has_worked: AtomicBool,
    /// Whether a resting thread is wanted.
    is_short: Mutex<bool>,
    called: Condvar,
}

pub struct Member<'a> {
    crew: &'a Crew,
    /// The thread that runs [`Crew::oversee`].
    overseer: Thread,
    spare_turns: u32,
}

impl Crew {
    pub fn join(&self, overseer: Thread) -> Member<'_> {
        Member { crew: self, overseer, spare_turns: 0 }
    }

    /// Calls a resting thread whenever `has_backlog` and none is free. It sleeps while there is no work.
    pub fn oversee(&self, has_backlog: impl Fn() -> bool) -> ! {
        loop {
            thread::sleep(BETWEEN_LOOKS);
            if self.receiving.load(SeqCst) == 0 {
                if has_backlog() {
                    *self.is_short.lock().unwrap_or_else(PoisonError::into_inner) = true;
                    self.called.notify_one();
                }
            } else if !self.has_worked.swap(false, SeqCst) {
                thread::park();
            }
        }
    }
}

impl Member<'_> {
    /// Runs `receive`, after a rest if this thread is not needed.
    pub fn take_turn<T>(&mut self, receive: impl FnOnce() -> T) -> T {
        let Crew { receiving, has_worked, is_short, called } = self.crew;
        self.spare_turns = if receiving.load(SeqCst) == 0 { 0 } else { self.spare_turns + 1 };
        if self.spare_turns >= SPARE_TURNS {
            let is_short = is_short.lock().unwrap_or_else(PoisonError::into_inner);
            *called.wait_while(is_short, |is_short| !*is_short).unwrap_or_else(PoisonError::into_inner) = false;
            self.spare_turns = 0;
        }
        receiving.fetch_add(1, SeqCst);
        let received = receive();
        receiving.fetch_sub(1, SeqCst);
        if !has_worked.swap(true, SeqCst) {
            self.overseer.unpark();
        }
        received
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn spare_threads_rest_and_come_back_when_the_last_one_is_stuck() {
        let crew: &Crew = Box::leak(Box::default());
        let (queue, backlog): (&Mutex<Vec<mpsc::SyncSender<()>>>, &Condvar) =
            (Box::leak(Box::default()), Box::leak(Box::default()));
        let overseer = thread::spawn(|| crew.oversee(|| !queue.lock().unwrap().is_empty())).thread().clone();
        for mut member in [(); 3].map(|()| crew.join(overseer.clone())) {
            let receive = || backlog.wait_while(queue.lock().unwrap(), |it| it.is_empty()).unwrap().remove(0);
            // A thread is stuck until its answer is taken.
            thread::spawn(move || while member.take_turn(receive).send(()).is_ok() {});
        }
        let ask = || {
            let (answer, answered) = mpsc::sync_channel(0);
            queue.lock().unwrap().push(answer);
            backlog.notify_all();
            answered
        };
        let is_alone = (0..2000).any(|_| {
            ask().recv().unwrap();
            thread::sleep(Duration::from_micros(200));
            crew.receiving.load(SeqCst) == 1
        });
        assert!(is_alone);
        thread::sleep(20 * BETWEEN_LOOKS);
        let _stuck = [ask(), ask()];
        ask().recv_timeout(Duration::from_secs(10)).unwrap();
    }
}
