//! Turns the chunks of a file into UTF-8. A byte order mark names the encoding, as in what PowerShell's `2>` writes.

use unicode_bom::Bom;

const LONGEST_MARK: usize = 4;

#[derive(Debug, Default)]
pub struct Decoder {
    mark: Option<Bom>,
    /// Bytes that cannot be read without the next chunk.
    held: Vec<u8>,
}

impl Decoder {
    pub fn push(&mut self, chunk: &[u8]) -> Vec<u8> {
        self.held.extend_from_slice(chunk);
        if self.mark.is_none() && self.held.len() >= LONGEST_MARK {
            let mark = Bom::from(self.held.as_slice());
            self.held.drain(..mark.len());
            self.mark = Some(mark);
        }
        match self.mark {
            None => Vec::new(),
            Some(Bom::Utf16Le) => self.take_utf16(u16::from_le_bytes),
            Some(Bom::Utf16Be) => self.take_utf16(u16::from_be_bytes),
            Some(_) => std::mem::take(&mut self.held),
        }
    }

    fn take_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> Vec<u8> {
        let mut units: Vec<u16> = self.held.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        // The first half of a surrogate pair waits for the second.
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        self.held.drain(..units.len() * 2);
        String::from_utf16_lossy(&units).into_bytes()
    }
}
