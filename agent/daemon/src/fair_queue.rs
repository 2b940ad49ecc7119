//! Has agents take turns with the event loop, however many connections each has.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore};
use tokio::time::Instant;

/// An agent is served for this long before the others are asked whether they want anything.
const TURN: Duration = Duration::from_millis(2);
/// After a step that takes this long the agent rests, so that the others get more than one request in.
const LONG: Duration = Duration::from_millis(16);
/// The rest is one part in this many of the step.
const REST: u32 = 8;

/// One agent's.
pub struct FairQueue {
    /// For its large requests, each of which takes a thread and much memory.
    pub large: Semaphore,
    /// Its requests that wait, first come first served.
    queue: Mutex<()>,
    spent: Cell<Duration>,
    rests_until: Cell<Option<Instant>>,
}

impl Default for FairQueue {
    fn default() -> Self {
        static CORES: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        let (queue, spent, rests_until) = Default::default();
        Self { large: Semaphore::new((*CORES).max(2)), queue, spent, rests_until }
    }
}

impl FairQueue {
    pub async fn wait(&self) {
        let _place = self.queue.lock().await;
        if self.spent.get() >= TURN {
            match self.rests_until.take().filter(|&until| until > Instant::now()) {
                Some(until) => tokio::time::sleep_until(until).await,
                None => tokio::task::yield_now().await,
            }
            self.spent.take();
        }
    }

    /// Starts `work` in the agent's turn. Only the time that it holds the thread counts, not what it waits for.
    pub async fn take<T>(&self, work: impl Future<Output = T>) -> T {
        self.wait().await;
        let mut work = pin!(work);
        poll_fn(|context| {
            let start = Instant::now();
            let progress = work.as_mut().poll(context);
            let took = start.elapsed();
            self.spent.update(|spent| spent + took);
            if took >= LONG {
                self.rests_until.set(Some(start + took + took / REST));
            }
            progress
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;

    #[tokio::test]
    async fn a_request_does_not_wait_for_all_those_of_another_agent_that_came_first() {
        let (tasks, served) = (tokio::task::LocalSet::new(), Rc::new(RefCell::new(String::new())));
        let [noisy, quiet] = [(); 2].map(|()| Rc::new(FairQueue::default()));
        for (name, turns) in "abcdQ".chars().zip([&noisy, &noisy, &noisy, &noisy, &quiet].map(Rc::clone)) {
            let served = Rc::clone(&served);
            let work = async move {
                std::thread::sleep(TURN);
                served.borrow_mut().push(name);
            };
            tasks.spawn_local(async move { turns.take(work).await });
        }
        tasks.await;
        assert_eq!(*served.borrow(), "aQbcd");
    }
}
