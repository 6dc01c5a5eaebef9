//! The messages between the harness and a helper: a length, a body, and descriptors alongside.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, Timespec};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, SendAncillaryBuffer, SendAncillaryMessage,
};
use serde::{Deserialize, Serialize};

use super::{Job, Limits, Outcome, platform};

/// From the harness to a helper.
#[derive(Debug, PartialEq)]
pub enum Request {
    /// Comes with the three standard streams.
    Run(Order),
    /// The process on the other side of the dialogue.
    Peer(i32),
    /// Ignored when the job has ended already.
    Stop,
}

#[derive(Debug, PartialEq)]
pub struct Order {
    pub job: Job,
    /// Folders that stay unreadable although they lie in a readable one.
    pub hidden: Vec<PathBuf>,
    pub in_dialogue: bool,
}

/// From a helper to the harness.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Only in a dialogue.
    Started(i32),
    /// Its `stderr` holds the helper's own remark, if any: the stream itself goes to the harness.
    Ended(Outcome),
    Failed(String),
}

pub struct Socket {
    stream: UnixStream,
    descriptors: VecDeque<OwnedFd>,
}

impl AsFd for Socket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.stream.as_fd()
    }
}

impl Socket {
    pub fn new(stream: UnixStream) -> Socket {
        Socket {
            stream,
            descriptors: VecDeque::new(),
        }
    }

    pub fn close(&self) {
        // It only fails when the other side has gone already.
        let _ = self.stream.shutdown(std::net::Shutdown::Both);
    }

    pub fn request(&mut self, request: &Request, streams: &[BorrowedFd]) -> io::Result<()> {
        self.send(&request.encode(), streams)
    }

    pub fn next_request(&mut self) -> io::Result<Request> {
        Request::decode(&self.receive()?).ok_or_else(|| io::Error::other("a garbled request"))
    }

    pub fn reply(&mut self, reply: &Reply) -> io::Result<()> {
        self.send(&serde_json::to_vec(reply)?, &[])
    }

    pub fn next_reply(&mut self) -> io::Result<Reply> {
        Ok(serde_json::from_slice(&self.receive()?)?)
    }

    /// The descriptors that came with the last request.
    pub fn streams(&mut self) -> io::Result<[OwnedFd; 3]> {
        let streams: Vec<OwnedFd> = self.descriptors.drain(..).collect();
        streams
            .try_into()
            .map_err(|_| io::Error::other("too many open files"))
    }

    fn send(&mut self, body: &[u8], descriptors: &[BorrowedFd]) -> io::Result<()> {
        let message = [&body.len().to_ne_bytes(), body].concat();
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let parts = [IoSlice::new(&message)];
        let sent = retry_on_intr(|| {
            rustix::net::sendmsg(&self.stream, &parts, &mut control, platform::SEND_FLAGS)
        })?;
        self.stream.write_all(&message[sent..])
    }

    fn receive(&mut self) -> io::Result<Vec<u8>> {
        let mut length = [0; size_of::<usize>()];
        self.fill(&mut length)?;
        let mut body = vec![0; usize::from_ne_bytes(length)];
        self.fill(&mut body)?;
        Ok(body)
    }

    fn fill(&mut self, mut buffer: &mut [u8]) -> io::Result<()> {
        while !buffer.is_empty() {
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
            let mut control = RecvAncillaryBuffer::new(&mut space);
            let received = retry_on_intr(|| {
                let parts = &mut [IoSliceMut::new(buffer)];
                rustix::net::recvmsg(&self.stream, parts, &mut control, platform::RECEIVE_FLAGS)
            })?;
            if received.bytes == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            for message in control.drain() {
                if let RecvAncillaryMessage::ScmRights(descriptors) = message {
                    self.descriptors.extend(descriptors);
                }
            }
            buffer = &mut buffer[received.bytes..];
        }
        Ok(())
    }
}

/// Waits until one of the descriptors is ready, a signal comes or the time is up.
pub fn wait(descriptors: &mut [PollFd], time: Duration) -> io::Result<()> {
    let time = Timespec::try_from(time).map_err(io::Error::other)?;
    match rustix::event::poll(descriptors, Some(&time)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

pub fn is_ready(descriptor: &PollFd) -> bool {
    !descriptor.revents().is_empty()
}

// Requests are encoded by hand, as serde spells paths and arguments out byte by byte.
impl Request {
    fn encode(&self) -> Vec<u8> {
        let mut out = Encoder(Vec::with_capacity(1024));
        match self {
            Request::Stop => out.number(0),
            Request::Peer(pid) => {
                out.number(1);
                out.number(*pid as u64);
            }
            Request::Run(order) => {
                let job = &order.job;
                out.number(2);
                out.list(&job.command, |out, word| out.text(word));
                out.list(&job.env, |out, (name, value)| {
                    out.text(name);
                    out.text(value);
                });
                out.text(&job.dir);
                out.list(&job.read, |out, path| out.text(path));
                out.duration(job.limits.cpu);
                out.duration(job.limits.wall);
                out.number(job.limits.memory);
                out.number(job.limits.output);
                out.list(&order.hidden, |out, path| out.text(path));
                out.number(order.in_dialogue.into());
            }
        }
        out.0
    }

    fn decode(bytes: &[u8]) -> Option<Request> {
        let mut from = Decoder(bytes);
        Some(match from.number()? {
            0 => Request::Stop,
            1 => Request::Peer(from.number()? as i32),
            _ => Request::Run(Order {
                job: Job {
                    command: from.list(Decoder::text)?,
                    env: from.list(|from| Some((from.text()?, from.text()?)))?,
                    dir: from.path()?,
                    read: from.list(Decoder::path)?,
                    limits: Limits {
                        cpu: Duration::from_nanos(from.number()?),
                        wall: Duration::from_nanos(from.number()?),
                        memory: from.number()?,
                        output: from.number()?,
                    },
                },
                hidden: from.list(Decoder::path)?,
                in_dialogue: from.number()? != 0,
            }),
        })
    }
}

struct Encoder(Vec<u8>);

impl Encoder {
    fn number(&mut self, number: u64) {
        self.0.extend_from_slice(&number.to_ne_bytes());
    }

    fn duration(&mut self, duration: Duration) {
        self.number(duration.as_nanos().try_into().unwrap_or(u64::MAX));
    }

    fn text(&mut self, text: impl AsRef<std::ffi::OsStr>) {
        self.number(text.as_ref().len() as u64);
        self.0.extend_from_slice(text.as_ref().as_bytes());
    }

    fn list<T>(&mut self, items: &[T], each: impl Fn(&mut Self, &T)) {
        self.number(items.len() as u64);
        items.iter().for_each(|item| each(self, item));
    }
}

struct Decoder<'a>(&'a [u8]);

impl Decoder<'_> {
    fn number(&mut self) -> Option<u64> {
        Some(u64::from_ne_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    fn text(&mut self) -> Option<OsString> {
        let length = self.number()? as usize;
        Some(OsString::from_vec(self.0.split_off(..length)?.to_vec()))
    }

    fn path(&mut self) -> Option<PathBuf> {
        self.text().map(PathBuf::from)
    }

    fn list<T>(&mut self, each: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| each(self)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_survive_the_trip() {
        let run = Request::Run(Order {
            job: Job {
                command: vec!["/a b".into(), OsString::from_vec(vec![0xff]), "".into()],
                env: vec![("N".into(), "=1".into())],
                dir: "/é".into(),
                read: vec!["/r".into()],
                limits: Limits {
                    cpu: Duration::from_millis(1500),
                    wall: Duration::from_secs(4),
                    memory: 1 << 40,
                    output: u64::MAX,
                },
            },
            hidden: vec!["/h".into()],
            in_dialogue: true,
        });
        for request in [run, Request::Peer(7), Request::Stop] {
            let bytes = request.encode();
            assert_eq!(Request::decode(&bytes[..bytes.len() - 1]), None);
            assert_eq!(Request::decode(&bytes), Some(request));
        }
    }
}
