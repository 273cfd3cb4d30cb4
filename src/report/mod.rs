//! Tables, boards, JSON, the page and Lean: what is made from a certificate for people to read.

pub(crate) mod account;
pub(crate) mod board;
pub(crate) mod card;
pub(crate) mod classification;
pub(crate) mod defence;
pub(crate) mod diagram;
pub(crate) mod difference;
pub(crate) mod figure;
pub(crate) mod lean;
pub(crate) mod page;
pub(crate) mod pairing;
pub(crate) mod play;
pub(crate) mod solution;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod verdict;
