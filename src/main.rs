//! The `snaky` command. Running out of memory is exit 3 here, which no library should arrange.

#![allow(unsafe_code, reason = "only an allocator sees every failed allocation")]

use std::alloc::{GlobalAlloc, Layout, System};

fn main() -> std::process::ExitCode {
    snaky::cli::run(std::env::args_os().collect()).into()
}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// The system's allocator, which ends the process cleanly where that fails.
struct Allocator;

// SAFETY: each call is passed to the system's allocator unchanged, and so is each result.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { snaky::cli::out_of_memory() } else { block }
}
