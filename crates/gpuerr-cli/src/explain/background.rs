//! Standard output, written by a thread of its own so that scanning goes on meanwhile.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};

/// With the queue's length, this bounds the memory in use.
const FULL_BUFFER: usize = 1 << 18;
const QUEUED_BUFFERS: usize = 4;

pub struct Background {
    buffer: Vec<u8>,
    to_write: SyncSender<Vec<u8>>,
    written: Receiver<Vec<u8>>,
    writer: JoinHandle<io::Result<()>>,
}

impl Background {
    pub fn start() -> io::Result<Self> {
        // With a pipe's usual 64 KiB, its two ends take turns. On a file this fails harmlessly.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), 1 << 20);

        let (to_write, queue) = sync_channel::<Vec<u8>>(QUEUED_BUFFERS);
        let (to_reuse, written) = channel();
        let writer = thread::Builder::new().spawn(move || {
            for mut buffer in queue {
                io::stdout().write_all(&buffer)?;
                io::stdout().flush()?;
                buffer.clear();
                let _ = to_reuse.send(buffer);
            }
            Ok(())
        })?;
        Ok(Self { buffer: Vec::new(), to_write, written, writer })
    }

    /// Waits until all that was flushed is written. The error is the one that stopped the writer.
    pub fn finish(self) -> io::Result<()> {
        drop(self.to_write);
        self.writer.join().expect("the writer does not panic")
    }
}

impl Write for Background {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() >= FULL_BUFFER {
            self.flush()?;
        }
        self.buffer.write(bytes)
    }

    /// Hands the bytes to the writer, and does not wait for it.
    fn flush(&mut self) -> io::Result<()> {
        let full = std::mem::replace(&mut self.buffer, self.written.try_recv().unwrap_or_default());
        self.to_write.send(full).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}
