//! Runs a solution against an interactor, and tells whose end caused the other's.

use std::io;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::channel::{Channel, Transcript};
use super::link::{Event, Link};
use super::wire::{self, Order, Request};
use super::{Cancel, Outcome, platform};

const SOLUTION: usize = 0;
const INTERACTOR: usize = 1;
const MARKS: [u8; 2] = *b"><";

/// How long a busy interactor may go on before it is told that the solution has failed.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dialogue {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// The interactor ended without seeing the solution's end, so a rejection is its own finding. When it is
    /// false and the solution failed, the interactor was still waiting for it.
    pub interactor_ended_first: bool,
    /// Lines that begin with `<` (the interactor's) or `>` (the solution's). Empty unless asked for.
    pub transcript: Vec<u8>,
}

pub struct Rules<'a> {
    pub transcript: bool,
    pub accepting: &'a [i32],
    pub cancel: &'a Cancel,
}

/// Arrays are indexed by `SOLUTION` and `INTERACTOR`.
struct Session<'a> {
    links: &'a mut [Link; 2],
    rules: &'a Rules<'a>,
    /// What each side says.
    channels: [Channel; 2],
    outcomes: [Option<Outcome>; 2],
    interactor_pid: Option<i32>,
    /// Since when the solution's failure has been kept from the interactor.
    ///
    /// An interactor that answers `-1` and exits races with a solution that crashes on reading it. Waiting until
    /// the interactor has either ended or asked for more gives the same order every time.
    withheld: Option<Instant>,
    interactor_ended_first: bool,
}

pub fn hold(
    links: &mut [Link; 2],
    mut orders: [Order; 2],
    rules: &Rules,
    buffer: &mut [u8],
) -> io::Result<Dialogue> {
    // When both wait for each other, it must be the solution that runs out of time.
    let head_start = orders[SOLUTION].job.limits.wall;
    let wall = &mut orders[INTERACTOR].job.limits.wall;
    *wall = wall.saturating_add(head_start);

    let channels = [
        Channel::new(rules.transcript)?,
        Channel::new(rules.transcript)?,
    ];
    for (side, order) in orders.into_iter().enumerate() {
        let (heard, said) = (&channels[1 - side], &channels[side]);
        links[side].begin(order, heard.listener_end(), said.speaker_end())?;
    }
    let mut session = Session {
        links,
        rules,
        channels,
        outcomes: [None, None],
        interactor_pid: None,
        withheld: None,
        interactor_ended_first: true,
    };
    let mut transcript = Transcript::default();
    loop {
        rules.cancel.check()?;
        let mut moved = false;
        for (channel, mark) in session.channels.iter_mut().zip(MARKS) {
            moved |= channel.pump(buffer, |bytes| transcript.record(mark, bytes))?;
        }
        match session.outcomes {
            [Some(solution), Some(interactor)] if !moved => {
                return Ok(Dialogue {
                    solution,
                    interactor,
                    interactor_ended_first: session.interactor_ended_first,
                    transcript: transcript.finish(),
                });
            }
            _ if !moved && session.is_time_to_tell() => session.tell_interactor(),
            _ => session.listen(moved, buffer)?,
        }
    }
}

impl Session<'_> {
    fn listen(&mut self, is_busy: bool, buffer: &mut [u8]) -> io::Result<()> {
        let patience = match self.withheld {
            _ if is_busy => Duration::ZERO,
            Some(_) => Duration::from_millis(1),
            None => Cancel::DELAY,
        };
        let mut ready = Vec::with_capacity(6);
        ready.extend(self.links.iter().map(Link::events));
        ready.extend(self.links.iter().map(Link::errors));
        ready.extend(self.channels.iter().filter_map(Channel::work));
        wire::wait(&mut ready, patience)?;
        let ready: Vec<bool> = ready.iter().map(wire::is_ready).collect();
        for side in [INTERACTOR, SOLUTION] {
            if ready[2 + side] {
                self.links[side].read_stderr(buffer)?;
            }
            if ready[side] {
                match self.links[side].event(buffer)? {
                    Event::Started(pid) => self.started(side, pid)?,
                    Event::Ended(outcome) => self.ended(side, outcome)?,
                }
            }
        }
        Ok(())
    }

    fn started(&mut self, side: usize, pid: i32) -> io::Result<()> {
        if side == INTERACTOR {
            self.interactor_pid = Some(pid);
        }
        self.links[1 - side].tell(&Request::Peer(pid))
    }

    fn ended(&mut self, side: usize, outcome: Outcome) -> io::Result<()> {
        let good = match side {
            SOLUTION => &[0],
            _ => self.rules.accepting,
        };
        let went_well = outcome.exited_with(good);
        self.outcomes[side] = Some(outcome);
        self.channels[1 - side].lose_listener()?;
        match side {
            _ if self.outcomes[1 - side].is_some() => self.withheld = None,
            SOLUTION if went_well => self.tell_interactor(),
            SOLUTION => self.withheld = Some(Instant::now()),
            _ if went_well => self.channels[INTERACTOR].close(),
            _ => self.links[SOLUTION].tell(&Request::Stop)?,
        }
        Ok(())
    }

    fn is_time_to_tell(&self) -> bool {
        self.withheld.is_some_and(|since| {
            since.elapsed() > GRACE || self.interactor_pid.is_some_and(platform::is_waiting)
        })
    }

    fn tell_interactor(&mut self) {
        self.withheld = None;
        self.interactor_ended_first = false;
        self.channels[SOLUTION].close();
    }
}
