//! Measures heap use.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

fn note_allocation(size: usize) {
    PEAK.fetch_max(LIVE.fetch_add(size, Relaxed) + size, Relaxed);
}

/// The system allocator with a meter. Make it the `#[global_allocator]` to use [`peak_bytes`].
#[derive(Debug)]
pub struct Meter;

// SAFETY: every request goes unchanged to the system allocator.
unsafe impl GlobalAlloc for Meter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note_allocation(layout.size());
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    // The default would always copy, where the system can often grow a block in place.
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        LIVE.fetch_sub(layout.size(), Relaxed);
        note_allocation(size);
        // SAFETY: the caller keeps the contract of `realloc`, and `System` made the block.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps the contract of `dealloc`, and `System` made the block.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The most heap memory that `work` holds at once, beyond what was in use before it.
///
/// # Panics
///
/// If [`Meter`] is not the global allocator.
pub fn peak_bytes(work: impl FnOnce()) -> usize {
    let _probe = std::hint::black_box(Box::new(0_u8));
    let before = LIVE.load(Relaxed);
    assert!(before > 0, "`Meter` is not the global allocator");
    PEAK.store(before, Relaxed);
    work();
    PEAK.load(Relaxed) - before
}
