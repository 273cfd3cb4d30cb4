//! What `cards`, `prior35` and `route25` share: one card a row, and the evaluation of rows.

pub(super) mod row;
pub(super) mod syntax;
