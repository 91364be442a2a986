//! The GPU engine: a plan's shader, run through wgpu. It has no browser types, so it runs natively too.
//!
//! Samples are counted on the device, and a band is read back once, after its last tile. Each tile signs a receipt,
//! since a lost device or a refused command gives zeros rather than an error.

use std::sync::Arc;

use futures_channel::oneshot;
use wgpu::BufferUsages as Usage;

use super::plan::{Cell, Plan};
use super::tiles::{Engine, Stopped, Tile};
use super::wgsl::{self, SAMPLES_AN_INVOCATION, WORKGROUP_SIDE};

/// The cells in a band: enough to fill a large GPU, and far inside WebGPU's default limits.
const BAND_CELLS: usize = 1 << 20;
const WORD: usize = size_of::<u32>();
const TILE_BYTES: usize = 8 * WORD;

/// Why the GPU did not make a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoAdapter,
    Software,
    FailedToStart,
    Lost,
}

pub struct Gpu {
    pub adapter: wgpu::AdapterInfo,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The last shader's text, and its pipeline.
    compiled: Option<(String, wgpu::ComputePipeline)>,
}

impl Gpu {
    pub async fn start() -> Result<Self, Fault> {
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(Fault::NoAdapter);
        }
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = wgpu::Instance::default()
            .request_adapter(&options)
            .await
            .map_err(|_| Fault::NoAdapter)?;
        let (device, queue) = adapter
            .request_device(&Default::default())
            .await
            .map_err(|_| Fault::FailedToStart)?;
        // The native default is to panic. A missing receipt reports the same errors.
        device.on_uncaptured_error(Arc::new(|_| {}));
        Ok(Self {
            adapter: adapter.get_info(),
            device,
            queue,
            compiled: None,
        })
    }

    /// Whether it is only a CPU that imitates a GPU.
    pub fn is_software(&self) -> bool {
        self.adapter.device_type == wgpu::DeviceType::Cpu
    }

    pub fn load<'g>(&'g mut self, plan: &'g Plan) -> Loaded<'g> {
        let kernel = wgsl::print(plan);
        let pipeline = self.pipeline(kernel.source);
        let band_rows = (BAND_CELLS / plan.grid).min(plan.grid);
        let band_bytes = (1 + band_rows * plan.grid) * WORD;
        let buffer = |size: usize, usage: Usage| {
            let (size, usage) = (size as u64, usage | Usage::COPY_DST);
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let tile = buffer(TILE_BYTES, Usage::UNIFORM);
        let tables = buffer(kernel.tables.len(), Usage::STORAGE);
        let band = buffer(band_bytes, Usage::STORAGE | Usage::COPY_SRC);
        let readback = buffer(band_bytes, Usage::MAP_READ);
        self.queue.write_buffer(&tables, 0, &kernel.tables);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[(0, &tile), (1, &tables), (2, &band)].map(|(binding, buffer)| {
                wgpu::BindGroupEntry {
                    binding,
                    resource: buffer.as_entire_binding(),
                }
            }),
        });
        Loaded {
            gpu: self,
            plan,
            pipeline,
            bindings,
            tile,
            tables,
            band,
            readback,
            band_rows,
            serial: 0,
        }
    }

    fn pipeline(&mut self, source: String) -> wgpu::ComputePipeline {
        if let Some((_, pipeline)) = self
            .compiled
            .as_ref()
            .filter(|(compiled, _)| *compiled == source)
        {
            return pipeline.clone();
        }
        let shader = wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.as_str().into()),
        };
        let pipeline = self
            .device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self.device.create_shader_module(shader),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            });
        self.compiled = Some((source, pipeline.clone()));
        pipeline
    }
}

/// A plan on the device.
pub struct Loaded<'g> {
    gpu: &'g Gpu,
    plan: &'g Plan,
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    tile: wgpu::Buffer,
    tables: wgpu::Buffer,
    band: wgpu::Buffer,
    readback: wgpu::Buffer,
    band_rows: usize,
    serial: usize,
}

impl Loaded<'_> {
    /// Runs a tile, then copies the first `bytes` of its band to where they can be read.
    fn submit(&self, Tile { rows, samples }: &Tile, bytes: u64) {
        let (Gpu { device, queue, .. }, grid) = (self.gpu, self.plan.grid);
        let fields = [
            grid,
            rows.start,
            rows.len(),
            samples.start,
            samples.end,
            self.serial,
        ];
        queue.write_buffer(
            &self.tile,
            0,
            fields
                .map(|field| (field as u32).to_le_bytes())
                .as_flattened(),
        );

        let mut encoder = device.create_command_encoder(&Default::default());
        if samples.start == 0 {
            encoder.clear_buffer(&self.band, 0, None);
        }
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        let [across, up] = [grid, rows.len()].map(|cells| cells.div_ceil(WORKGROUP_SIDE) as u32);
        pass.dispatch_workgroups(
            across,
            up,
            samples.len().div_ceil(SAMPLES_AN_INVOCATION) as u32,
        );
        drop(pass);
        encoder.copy_buffer_to_buffer(&self.band, 0, &self.readback, 0, bytes);
        queue.submit([encoder.finish()]);
    }

    async fn read(&self, bytes: u64) -> Option<Vec<u32>> {
        let (sender, mapped) = oneshot::channel();
        self.readback
            .map_async(wgpu::MapMode::Read, ..bytes, |outcome| {
                _ = sender.send(outcome)
            });
        match self.gpu.device.poll(wgpu::PollType::wait_indefinitely()) {
            // A browser cannot wait, and needs no polling.
            Ok(_) | Err(wgpu::PollError::CantWait) => {}
            Err(_) => return None,
        }
        mapped.await.ok()?.ok()?;
        let view = self.readback.get_mapped_range(..bytes).ok()?;
        let words = view
            .as_chunks()
            .0
            .iter()
            .map(|word| u32::from_le_bytes(*word))
            .collect();
        drop(view);
        self.readback.unmap();
        Some(words)
    }
}

impl Engine for Loaded<'_> {
    fn band(&self) -> usize {
        self.band_rows
    }

    fn least_run(&self) -> usize {
        // About sixteen million evaluations, which even the weakest GPU ends within a few frames.
        let months = self
            .plan
            .months
            .map_or(1, |months| months.longest as usize + 1);
        let for_a_sample = self.band_rows * self.plan.grid * months;
        (16 * BAND_CELLS / for_a_sample).clamp(1, SAMPLES_AN_INVOCATION)
    }

    async fn work(&mut self, tile: &Tile, cells: &mut [f32]) -> Result<(), Stopped> {
        self.serial += 1;
        let cells_due = if tile.samples.end == self.plan.samples {
            cells.len()
        } else {
            0
        };
        let bytes = ((1 + cells_due) * WORD) as u64;
        self.submit(tile, bytes);
        let words = self
            .read(bytes)
            .await
            .filter(|words| words[0] == self.serial as u32);
        for (cell, word) in cells
            .iter_mut()
            .zip(&words.ok_or(Stopped::EngineFailed)?[1..])
        {
            *cell = match self.plan.cell {
                Cell::Value(_) => f32::from_bits(*word),
                Cell::CountAbove(..) => *word as f32,
            };
        }
        Ok(())
    }
}

impl Drop for Loaded<'_> {
    /// A browser would otherwise hold the memory until it next collects garbage.
    fn drop(&mut self) {
        [&self.tile, &self.tables, &self.band, &self.readback]
            .into_iter()
            .for_each(wgpu::Buffer::destroy);
    }
}
