//! Stops the rules whose work grows faster than the input, such as one over all pairs of elements.
//!
//! It counts the CPU time of the thread, so that a busy machine changes nothing. Once it has run
//! out it stays so, and whatever was made under it is thrown away.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

use super::expr::Trouble;

/// About this many simple steps pass between two looks at the time.
const STEPS_PER_LOOK: usize = 1 << 14;

pub struct Clock {
    limit: Option<Duration>,
    /// Taken at the first look, so that tiny inputs make no system call.
    start: Option<Duration>,
    steps: usize,
    has_run_out: bool,
}

impl Clock {
    pub fn new(limit: Option<Duration>) -> Self {
        Self {
            limit,
            start: None,
            steps: 0,
            has_run_out: false,
        }
    }

    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    /// Counts some simple steps of work.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Trouble> {
        self.steps += steps;
        if self.steps >= STEPS_PER_LOOK {
            self.look();
        }
        if self.has_run_out {
            Err(Trouble::OutOfTime)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn look(&mut self) {
        self.steps = 0;
        if let Some(limit) = self.limit {
            let time = clock_gettime(ClockId::ThreadCPUTime);
            let now = Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
            let start = *self.start.get_or_insert(now);
            self.has_run_out = now.saturating_sub(start) > limit;
        }
    }
}
