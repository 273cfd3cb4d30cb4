//! Positions as Maker's search and the guide hold them: bits in a fixed frame.

pub(super) mod frame;
pub(super) mod plane;
pub(super) mod position;
mod rival;
pub(super) mod survey;

pub(super) use plane::{Plane, SIDE, Spot};
pub(super) use position::{Player, Position, scramble};
pub(super) use rival::{Pursuit, Rival, gain_of, is_tight};
