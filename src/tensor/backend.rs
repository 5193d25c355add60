//! Moves tensors to devices and back.

use alloc::vec::Vec;
use core::fmt;

use super::bytes::check_dtype;
use super::{Device, Tensor, TensorError};
use crate::scalar::DType;

/// Keeps tensors on devices, behind handles.
///
/// A backend is a value that the caller passes; there is no global one.
///
/// ```
/// use constune::scalar::DType;
/// use constune::tensor::{Backend, Device, Host, Tensor};
///
/// let tensors = [Tensor::from_vec(vec![1_i32, 2], &[2])?, Tensor::from_vec(vec![3_i32], &[])?];
/// let handles = Host.upload_all(&tensors, &[Device::CPU; 2])?;
/// assert_eq!(Host.download_all(&handles, DType::I32)?, tensors);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "BackendImplInterface")]
pub trait Backend {
    /// Names a place for tensors.
    type Device;
    /// Stands for a tensor on a device.
    #[doc(alias = "BackendDataPtr")]
    type Handle;
    /// Why a transfer failed.
    type Error;

    /// Copies `tensor` to `device`.
    ///
    /// # Errors
    ///
    /// As the backend defines them.
    #[doc(alias = "TensorToDataHandle")]
    fn upload(&self, tensor: &Tensor, device: &Self::Device) -> Result<Self::Handle, Self::Error>;

    /// Copies a tensor back. `dtype` is a request: a backend may convert to it, or refuse.
    ///
    /// # Errors
    ///
    /// As the backend defines them.
    fn download(&self, handle: &Self::Handle, dtype: DType) -> Result<Tensor, Self::Error>;

    /// Uploads each tensor to the device at the same index, in order.
    ///
    /// # Errors
    ///
    /// If the lists differ in length, before anything is uploaded. Otherwise the first failed upload
    /// ends the call, and the handles so far are dropped.
    #[doc(alias = "CreateTensorsData")]
    fn upload_all(
        &self,
        tensors: &[Tensor],
        devices: &[Self::Device],
    ) -> Result<Vec<Self::Handle>, BatchError<Self::Error>> {
        if tensors.len() != devices.len() {
            return Err(BatchError::UnequalLengths {
                tensors: tensors.len(),
                devices: devices.len(),
            });
        }
        let pairs = tensors.iter().zip(devices);
        until_failure(pairs.map(|(tensor, device)| self.upload(tensor, device)))
    }

    /// Downloads each handle in order, passing `dtype` on.
    ///
    /// # Errors
    ///
    /// The first failed download ends the call.
    #[doc(alias = "DataHandlesToTensors")]
    fn download_all(
        &self,
        handles: &[Self::Handle],
        dtype: DType,
    ) -> Result<Vec<Tensor>, BatchError<Self::Error>> {
        until_failure(handles.iter().map(|handle| self.download(handle, dtype)))
    }
}

fn until_failure<T, E>(
    transfers: impl Iterator<Item = Result<T, E>>,
) -> Result<Vec<T>, BatchError<E>> {
    transfers
        .enumerate()
        .map(|(index, result)| result.map_err(|error| BatchError::Failed { index, error }))
        .collect()
}

/// Why [`Backend::upload_all`] or [`Backend::download_all`] failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError<E> {
    /// There was not one device for each tensor.
    UnequalLengths {
        /// The number of tensors.
        tensors: usize,
        /// The number of devices.
        devices: usize,
    },
    /// One transfer failed.
    Failed {
        /// Its place in the list.
        index: usize,
        /// The backend's error, which `Display` includes.
        error: E,
    },
}

impl<E: fmt::Display> fmt::Display for BatchError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnequalLengths { tensors, devices } => {
                write!(f, "{tensors} tensors need as many devices, not {devices}")
            }
            Self::Failed { index, error } => write!(f, "tensor {index}: {error}"),
        }
    }
}

impl<E: core::error::Error> core::error::Error for BatchError<E> {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::UnequalLengths { .. } => None,
            Self::Failed { error, .. } => error.source(),
        }
    }
}

/// The backend that keeps tensors in ordinary memory.
///
/// It stands in for any [`Device`], which it only records. It converts nothing, so it refuses to
/// download a tensor as another dtype.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Host;

/// A tensor that [`Host`] keeps. Dropping the handle frees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostHandle {
    tensor: Tensor,
    device: Device,
}

impl HostHandle {
    /// The tensor kept.
    #[must_use]
    pub const fn tensor(&self) -> &Tensor {
        &self.tensor
    }

    /// The device that it was uploaded to.
    #[must_use]
    pub const fn device(&self) -> Device {
        self.device
    }
}

impl Backend for Host {
    type Device = Device;
    type Handle = HostHandle;
    type Error = TensorError;

    fn upload(&self, tensor: &Tensor, &device: &Device) -> Result<HostHandle, TensorError> {
        let tensor = tensor.try_clone()?;
        Ok(HostHandle { tensor, device })
    }

    fn download(&self, handle: &HostHandle, dtype: DType) -> Result<Tensor, TensorError> {
        check_dtype(dtype, handle.tensor.dtype())?;
        handle.tensor.try_clone()
    }
}
