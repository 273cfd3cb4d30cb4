//! The one step from the kernel's answer to a word and an exit code.

use std::fmt;

use crate::common::fault::{Fault, Status};
use crate::kernel::Verdict;

/// A verdict in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Word {
    /// The claim is proved from the empty board.
    Verified,
    /// It is proved in a position with stones, or against some first replies.
    Holds,
    /// The file does not prove it.
    Rejected,
    /// A limit was reached, and nothing is decided.
    Limit,
}

impl Word {
    /// Only a [`Verdict`], which only the kernel can make, leads to a pass.
    pub(crate) fn of(result: Result<&Verdict, &Fault>) -> Self {
        match result {
            Ok(verdict)
                if verdict.position().has_stones()
                    || verdict.extra_breaker_stones() > 0
                    || verdict.against().is_some() =>
            {
                Self::Holds
            }
            Ok(_) => Self::Verified,
            Err(fault) if fault.status == Status::Limit => Self::Limit,
            Err(_) => Self::Rejected,
        }
    }

    /// The exit code.
    pub fn status(self) -> Status {
        match self {
            Self::Verified | Self::Holds => Status::Success,
            Self::Rejected => Status::Rejected,
            Self::Limit => Status::Limit,
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}
