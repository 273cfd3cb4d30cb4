//! Finding and shrinking certificates. Nothing here is trusted.
