//! Uploads to Polygon, which takes no package: its working copy is compared with the export, and
//! only what differs is saved. Then the problem is committed and built.

mod answers;
mod api;
mod changes;
mod exported;
mod packages;
mod parts;
mod plan;
mod remote;
mod send;
mod wanted;

pub use api::{DEFAULT_URL, Server};
pub use packages::Download;
