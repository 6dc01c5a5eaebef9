//! What `stress` and `harden` share.
