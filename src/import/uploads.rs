//! Every file that was dropped. A browser refuses to read a file again once it has changed, as a
//! growing log does, so each gives way to a copy from which a new worker can take up the work.

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, Response};

/// Larger files are copied once they have been read, so that the copy does not slow the reading.
const COPIED_AT_ONCE_BYTES: f64 = (32 << 20) as f64;

#[derive(Default)]
pub struct Uploads {
    /// A file's id is its place here.
    pub all: Array,
    uncopied: Vec<u32>,
}

impl Uploads {
    /// Returns the id of the first.
    pub fn add(&mut self, files: &[File]) -> u32 {
        let first = self.all.length();
        for (id, file) in (first..).zip(files) {
            self.all.push(file);
            match file.size() <= COPIED_AT_ONCE_BYTES {
                true => self.copy(id),
                false => self.uncopied.push(id),
            }
        }
        first
    }

    /// Copies the large files among these, and lets go of all others.
    pub fn keep_only(&mut self, listed: &[u32]) {
        for id in std::mem::take(&mut self.uncopied) {
            if listed.contains(&id) {
                self.copy(id);
            }
        }
        for id in (0..self.all.length()).filter(|id| !listed.contains(id)) {
            self.all.set(id, JsValue::NULL);
        }
    }

    fn copy(&self, id: u32) {
        let (all, original) = (self.all.clone(), self.all.get(id));
        spawn_local(async move {
            // Without room for a copy, the original serves for as long as it is unchanged.
            if let Ok(copy) = copy_of(original.unchecked_ref()).await
                && all.get(id) == original
            {
                all.set(id, copy.into());
            }
        });
    }
}

async fn copy_of(file: &File) -> Result<File, JsValue> {
    let response = Response::new_with_opt_readable_stream(Some(&file.stream()))?;
    let bytes = JsFuture::from(response.blob()?).await?;
    File::new_with_blob_sequence(&Array::of1(&bytes), &file.name())
}
