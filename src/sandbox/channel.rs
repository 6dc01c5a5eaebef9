//! One direction of a dialogue, and the transcript of both.
//!
//! The harness holds every end of every pipe. So a program sees end of file only when the harness lets it, and
//! never dies of a closed pipe.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::{PollFd, PollFlags};

const TRANSCRIPT_SIZE: usize = 4 << 20;

pub struct Channel {
    /// The listener's standard input.
    listening: PipeReader,
    /// Writes to `listening`. Dropping it is the listener's end of file.
    feeding: Option<PipeWriter>,
    relay: Option<Relay>,
    listener_gone: bool,
    closing: bool,
}

/// A second pipe in front of the first, for seeing what passes.
struct Relay {
    speaking: PipeWriter,
    heard: PipeReader,
    unsent: Vec<u8>,
}

impl Channel {
    pub fn new(relayed: bool) -> io::Result<Channel> {
        let (listening, feeding) = io::pipe()?;
        let mut relay = None;
        if relayed {
            let (heard, speaking) = io::pipe()?;
            rustix::io::ioctl_fionbio(&feeding, true)?;
            rustix::io::ioctl_fionbio(&heard, true)?;
            relay = Some(Relay {
                speaking,
                heard,
                unsent: Vec::new(),
            });
        }
        Ok(Channel {
            listening,
            feeding: Some(feeding),
            relay,
            listener_gone: false,
            closing: false,
        })
    }

    pub fn listener_end(&self) -> BorrowedFd<'_> {
        self.listening.as_fd()
    }

    pub fn speaker_end(&self) -> BorrowedFd<'_> {
        let end = self.relay.as_ref().map(|relay| &relay.speaking);
        (end.or(self.feeding.as_ref()))
            .expect("a channel closes after its speaker started")
            .as_fd()
    }

    /// From now on, what the speaker says is thrown away.
    pub fn lose_listener(&mut self) -> io::Result<()> {
        self.listener_gone = true;
        Ok(rustix::io::ioctl_fionbio(&self.listening, true)?)
    }

    /// The listener gets end of file after all that was said.
    pub fn close(&mut self) {
        self.closing = true;
    }

    /// Ready when [`Channel::pump`] has work.
    pub fn work(&self) -> Option<PollFd<'_>> {
        let feeding = self.feeding.as_ref()?;
        match &self.relay {
            Some(relay) if relay.unsent.is_empty() => {
                Some(PollFd::new(&relay.heard, PollFlags::IN))
            }
            Some(_) => Some(PollFd::new(feeding, PollFlags::OUT)),
            None => (self.listener_gone).then(|| PollFd::new(&self.listening, PollFlags::IN)),
        }
    }

    /// Moves one chunk along without blocking, and shows it to `record`. Returns whether anything moved.
    pub fn pump(&mut self, buffer: &mut [u8], record: impl FnOnce(&[u8])) -> io::Result<bool> {
        let mut moved = 0;
        if let (Some(relay), Some(feeding)) = (&mut self.relay, &mut self.feeding) {
            if relay.unsent.is_empty() {
                moved = or_nothing(relay.heard.read(buffer))?;
                record(&buffer[..moved]);
                relay.unsent.extend_from_slice(&buffer[..moved]);
            }
            if !relay.unsent.is_empty() {
                let sent = if self.listener_gone {
                    relay.unsent.len()
                } else {
                    or_nothing(feeding.write(&relay.unsent))?
                };
                relay.unsent.drain(..sent);
                moved += sent;
            }
        } else if self.listener_gone {
            moved = or_nothing(self.listening.read(buffer))?;
        }
        let is_backed_up = (self.relay.as_ref()).is_some_and(|relay| !relay.unsent.is_empty());
        if self.closing && moved == 0 && !is_backed_up {
            self.feeding = None;
        }
        Ok(moved > 0)
    }
}

fn or_nothing(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(0),
        other => other,
    }
}

/// Lines that begin with the mark of who said them.
#[derive(Default)]
pub struct Transcript {
    text: Vec<u8>,
    /// Whose line is unfinished.
    speaking: Option<u8>,
    is_cut: bool,
}

impl Transcript {
    pub fn record(&mut self, mark: u8, bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.text.len() >= TRANSCRIPT_SIZE {
                self.is_cut = true;
                return;
            }
            if self.speaking != Some(mark) {
                self.end_line();
                self.text.push(mark);
            }
            self.text.extend_from_slice(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(mark);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.end_line();
        if self.is_cut {
            self.text.extend_from_slice(b"[the rest is left out]\n");
        }
        self.text
    }

    fn end_line(&mut self) {
        if self.speaking.take().is_some() {
            self.text.push(b'\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_has_one_mark() {
        let mut transcript = Transcript::default();
        transcript.record(b'<', b"1 ");
        transcript.record(b'<', b"2\n\n3");
        transcript.record(b'>', b"? 4");
        assert_eq!(transcript.finish(), b"<1 2\n<\n<3\n>? 4\n");
    }

    #[test]
    fn a_long_transcript_says_that_it_is_cut() {
        let mut transcript = Transcript::default();
        (0..2000).for_each(|_| transcript.record(b'>', &[b'x'; 4096]));
        let text = transcript.finish();
        assert!(text.len() < TRANSCRIPT_SIZE + 8192);
        assert!(text.ends_with(b"x\n[the rest is left out]\n"));
    }
}
