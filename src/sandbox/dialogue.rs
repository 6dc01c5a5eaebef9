//! Runs a jury program together with the copies of a solution that it talks to.
//!
//! An interactor has one solution, on pipes that the harness holds; that tells whose end caused the
//! other's. A manager has any number, on named pipes. Every party has ended when this returns.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::channel::{Channel, Transcript};
use super::fifos::Fifos;
use super::link::{Event, Link, Outlet};
use super::wire::{self, Order, Request};
use super::{Cancel, Outcome, platform};

/// Parties are numbered from the jury's program. The solutions follow it.
const JURY: usize = 0;
const SOLUTION: usize = 1;
const MARKS: [u8; 2] = *b"<>";

/// How long a busy interactor may go on before it is told that the solution has failed.
const GRACE: Duration = Duration::from_secs(2);
/// How much of a manager's standard output is kept.
const PRINTED_BYTES: usize = 1 << 20;

/// How a jury program and a solution reach each other.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub enum Wiring {
    /// Each reads what the other prints.
    #[default]
    Pipes,
    /// As in CMS: the jury's program gets the paths of two named pipes for each copy. A copy gets
    /// its own two, as arguments or else `as_streams`, and then its index if `passes_index`.
    Fifos {
        copies: usize,
        as_streams: bool,
        passes_index: bool,
    },
}

pub struct Dialogue {
    pub jury: Outcome,
    pub solutions: Vec<Partner>,
    /// What a manager printed. For an interactor, the transcript if one was asked for: lines that
    /// begin with `<` (its own) or `>` (the solution's).
    pub text: Vec<u8>,
}

/// How one solution of a dialogue ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Partner {
    pub outcome: Outcome,
    /// The jury's program ended first. On pipes this is exact: it had not seen the solution's end,
    /// so a rejection is its own finding.
    pub outlived: bool,
}

pub enum Wires {
    Pipes {
        /// What each party says.
        channels: [Channel; 2],
        transcript: Transcript,
    },
    Fifos {
        fifos: Fifos,
        /// The manager's standard streams.
        stdin: File,
        stdout: Outlet,
        printed: Vec<u8>,
    },
}

/// Lists are indexed by party.
struct Session<'a> {
    links: &'a mut [Link],
    wires: Wires,
    /// The exit statuses of the jury's program after which the solutions may go on.
    accepting: &'a [i32],
    outcomes: Vec<Option<Outcome>>,
    /// Whether the jury's program may have seen this party's end.
    is_end_known: Vec<bool>,
    jury_pid: Option<i32>,
    /// Since when the solution's failure has been kept from the interactor.
    ///
    /// An interactor that answers `-1` and exits races with a solution that crashes on reading it. Waiting until
    /// the interactor has either ended or asked for more gives the same order every time.
    withheld: Option<Instant>,
}

impl Wiring {
    /// How many copies of the solution run.
    pub fn copies(self) -> usize {
        match self {
            Wiring::Pipes => 1,
            Wiring::Fifos { copies, .. } => copies,
        }
    }
}

impl Wires {
    pub fn pipes(is_recorded: bool) -> io::Result<Wires> {
        Ok(Wires::Pipes {
            channels: [Channel::new(is_recorded)?, Channel::new(is_recorded)?],
            transcript: Transcript::default(),
        })
    }

    pub fn fifos(fifos: Fifos, stdin: File) -> io::Result<Wires> {
        Ok(Wires::Fifos {
            fifos,
            stdin,
            stdout: Outlet::new()?,
            printed: Vec::new(),
        })
    }

    fn begin(&self, party: usize, link: &mut Link, order: Order) -> io::Result<()> {
        match self {
            Wires::Pipes { channels, .. } => {
                let (heard, said) = (&channels[1 - party], &channels[party]);
                link.begin(order, [heard.listener_end(), said.speaker_end()], None)
            }
            Wires::Fifos { stdin, stdout, .. } if party == JURY => {
                link.begin(order, [stdin.as_fd(), stdout.inlet()?], None)
            }
            Wires::Fifos { .. } => {
                let nothing = File::options().read(true).write(true).open("/dev/null")?;
                link.begin(order, [nothing.as_fd(); 2], None)
            }
        }
    }
}

/// `links` and `orders` have one entry for each party.
pub fn hold(
    links: &mut [Link],
    mut orders: Vec<Order>,
    wires: Wires,
    accepting: &[i32],
    cancel: &Cancel,
    buffer: &mut [u8],
) -> io::Result<Dialogue> {
    // When all wait for each other, it must be the solution that runs out of time.
    let head_start = orders[SOLUTION].job.limits.wall;
    let wall = &mut orders[JURY].job.limits.wall;
    *wall = wall.saturating_add(head_start);

    for (party, order) in orders.into_iter().enumerate() {
        wires.begin(party, &mut links[party], order)?;
    }
    let mut session = Session {
        outcomes: vec![None; links.len()],
        is_end_known: vec![false; links.len()],
        links,
        wires,
        accepting,
        jury_pid: None,
        withheld: None,
    };
    loop {
        cancel.check()?;
        let moved = session.pump(buffer)?;
        if !moved && session.outcomes.iter().all(Option::is_some) {
            return Ok(session.finish());
        } else if !moved && session.is_time_to_tell() {
            session.tell_interactor();
        } else {
            session.listen(moved, buffer)?;
        }
    }
}

impl Session<'_> {
    /// Does the wires' work without blocking. Returns whether any bytes moved.
    fn pump(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        match &mut self.wires {
            Wires::Pipes {
                channels,
                transcript,
            } => {
                let mut moved = false;
                for party in [SOLUTION, JURY] {
                    let record = |bytes: &[u8]| transcript.record(MARKS[party], bytes);
                    moved |= channels[party].pump(buffer, record)?;
                }
                Ok(moved)
            }
            Wires::Fifos {
                fifos,
                stdout,
                printed,
                ..
            } => {
                for (index, copy) in self.outcomes[SOLUTION..].iter().enumerate() {
                    if copy.is_some() != self.outcomes[JURY].is_some() {
                        fifos.release(index);
                    }
                }
                let bytes = stdout.read(buffer)?;
                if printed.len() < PRINTED_BYTES {
                    printed.extend_from_slice(bytes);
                }
                Ok(!bytes.is_empty())
            }
        }
    }

    fn listen(&mut self, is_busy: bool, buffer: &mut [u8]) -> io::Result<()> {
        let parties = self.links.len();
        let mut ready = Vec::with_capacity(2 * parties + 2);
        ready.extend(self.links.iter().map(Link::events));
        ready.extend(self.links.iter().map(Link::errors));
        match &self.wires {
            Wires::Pipes { channels, .. } => {
                ready.extend(channels.iter().filter_map(Channel::work));
            }
            Wires::Fifos { stdout, .. } => ready.push(stdout.readable()),
        }
        let patience = if is_busy {
            Duration::ZERO
        } else if self.withheld.is_some() {
            Duration::from_millis(1)
        } else {
            Cancel::DELAY
        };
        wire::wait(&mut ready, patience)?;
        let ready: Vec<bool> = ready.iter().map(wire::is_ready).collect();
        for party in 0..parties {
            if ready[parties + party] {
                self.links[party].read_stderr(buffer)?;
            }
            if ready[party] {
                match self.links[party].event(buffer)? {
                    Event::Started(pid) => self.started(party, pid)?,
                    Event::Ended(outcome) => self.ended(party, outcome)?,
                }
            }
        }
        Ok(())
    }

    fn started(&mut self, party: usize, pid: i32) -> io::Result<()> {
        if party == JURY {
            self.jury_pid = Some(pid);
        }
        for (other, link) in self.links.iter_mut().enumerate() {
            if other != party {
                link.tell(&Request::Peer(pid))?;
            }
        }
        Ok(())
    }

    fn ended(&mut self, party: usize, outcome: Outcome) -> io::Result<()> {
        let went_well = outcome.exited_with(if party == JURY { self.accepting } else { &[0] });
        self.outcomes[party] = Some(outcome);
        if party == JURY && !went_well {
            for link in &mut self.links[SOLUTION..] {
                link.tell(&Request::Stop)?;
            }
        }
        let Wires::Pipes { channels, .. } = &mut self.wires else {
            self.is_end_known[party] = self.outcomes[JURY].is_none();
            return Ok(());
        };
        channels[1 - party].lose_listener()?;
        match party {
            _ if self.outcomes[1 - party].is_some() => self.withheld = None,
            JURY if went_well => channels[JURY].close(),
            JURY => {}
            _ if went_well => self.tell_interactor(),
            _ => self.withheld = Some(Instant::now()),
        }
        Ok(())
    }

    fn is_time_to_tell(&self) -> bool {
        self.withheld.is_some_and(|since| {
            since.elapsed() > GRACE || self.jury_pid.is_some_and(platform::is_waiting)
        })
    }

    fn tell_interactor(&mut self) {
        self.withheld = None;
        self.is_end_known[SOLUTION] = true;
        if let Wires::Pipes { channels, .. } = &mut self.wires {
            channels[SOLUTION].close();
        }
    }

    fn finish(self) -> Dialogue {
        let ended = self.outcomes.into_iter().flatten().zip(self.is_end_known);
        let mut parties = ended.map(|(outcome, is_end_known)| Partner {
            outcome,
            outlived: !is_end_known,
        });
        Dialogue {
            jury: parties.next().expect("every party has ended").outcome,
            solutions: parties.collect(),
            text: match self.wires {
                Wires::Pipes { transcript, .. } => transcript.finish(),
                Wires::Fifos { printed, .. } => printed,
            },
        }
    }
}
