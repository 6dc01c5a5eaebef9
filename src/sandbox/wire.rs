//! The messages between the harness and a helper: a length, a body, and descriptors alongside.

use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, Timespec};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, SendAncillaryBuffer, SendAncillaryMessage,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Job, Outcome, platform};

/// The standard streams, the counters and a control socket.
const MOST_DESCRIPTORS: usize = 5;
const LENGTH_BYTES: usize = size_of::<usize>();

/// From the harness to a helper.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Comes with its descriptors.
    Run(Box<Order>),
    /// The process of another party to the dialogue.
    Peer(i32),
    /// Ignored when the job has ended already.
    Stop,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Order {
    pub job: Job,
    /// Folders that stay unreadable although they lie in a readable one.
    #[serde(with = "super::os_text")]
    pub hidden: Vec<PathBuf>,
    pub kind: Kind,
    /// The number under which the program gets each descriptor that is sent along.
    pub descriptors: Vec<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Single,
    /// A party to a dialogue.
    Party,
    /// A party that runs beside copies of itself, and must learn nothing from them.
    Copy,
    ForkServer,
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
    descriptors: Vec<OwnedFd>,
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
            descriptors: Vec::new(),
        }
    }

    pub fn close(&self) {
        // It only fails when the other side has gone already.
        let _ = self.stream.shutdown(std::net::Shutdown::Both);
    }

    /// The descriptors that came with the last request.
    pub fn descriptors(&mut self) -> Vec<OwnedFd> {
        std::mem::take(&mut self.descriptors)
    }

    pub fn send(&mut self, body: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        // The length comes first, and is known last.
        let mut message = Vec::with_capacity(1024);
        message.extend([0; LENGTH_BYTES]);
        let mut message = postcard::to_extend(body, message).map_err(io::Error::other)?;
        let (length, body) = message.split_at_mut(LENGTH_BYTES);
        length.copy_from_slice(&body.len().to_ne_bytes());
        let (flags, _) = platform::socket_flags();
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let parts = [IoSlice::new(&message)];
        let sent =
            retry_on_intr(|| rustix::net::sendmsg(&self.stream, &parts, &mut control, flags))?;
        self.stream.write_all(&message[sent..])
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut length = [0; LENGTH_BYTES];
        self.fill(&mut length)?;
        let mut body = vec![0; usize::from_ne_bytes(length)];
        self.fill(&mut body)?;
        postcard::from_bytes(&body).map_err(io::Error::other)
    }

    fn fill(&mut self, mut buffer: &mut [u8]) -> io::Result<()> {
        let (_, flags) = platform::socket_flags();
        while !buffer.is_empty() {
            let mut space =
                [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
            let mut control = RecvAncillaryBuffer::new(&mut space);
            let received = retry_on_intr(|| {
                let parts = &mut [IoSliceMut::new(buffer)];
                rustix::net::recvmsg(&self.stream, parts, &mut control, flags)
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
