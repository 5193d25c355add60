//! Text for a panic in a `const`, where `format!` does not work.

const CAPACITY: usize = 2048;

/// A message under construction. What does not fit is cut off.
pub(crate) struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Message {
    pub(crate) const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY],
            len: 0,
        }
    }

    pub(crate) const fn text(mut self, text: &str) -> Self {
        let kept = text.floor_char_boundary(CAPACITY - self.len);
        let free = self.bytes.split_at_mut(self.len).1;
        free.split_at_mut(kept)
            .0
            .copy_from_slice(text.as_bytes().split_at(kept).0);
        self.len += kept;
        self
    }

    pub(crate) const fn number(self, number: i128) -> Self {
        self.text(if number < 0 { "-" } else { "" })
            .digits(number.unsigned_abs())
    }

    pub(crate) const fn count(self, count: usize) -> Self {
        self.digits(count as u128)
    }

    pub(crate) const fn digits(self, number: u128) -> Self {
        let leading = if number < 10 {
            self
        } else {
            self.digits(number / 10)
        };
        leading.text(
            "0123456789"
                .split_at((number % 10) as usize)
                .1
                .split_at(1)
                .0,
        )
    }

    #[track_caller]
    pub(crate) const fn panic(self) -> ! {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => unreachable!(),
        }
    }
}
