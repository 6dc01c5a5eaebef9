//! Runs programs confined, limited and measured.
