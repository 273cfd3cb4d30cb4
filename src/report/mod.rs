//! Tables, boards, JSON, the page and Lean: what is made from a certificate for people to read.

pub(crate) mod lean;
pub(crate) mod page;
