use std::cell::RefCell;

use constune::scalar::DType;
use constune::tensor::*;

fn tensors(count: i32) -> Vec<Tensor> {
    let single = |i| Tensor::from_vec(vec![i], &[]).unwrap();
    (0..count).map(single).collect()
}

/// Logs its calls, and fails on the device named `broken`.
#[derive(Default)]
struct Recorder(RefCell<Vec<String>>);

impl Backend for Recorder {
    type Device = &'static str;
    type Handle = &'static str;
    type Error = &'static str;

    fn upload(
        &self,
        tensor: &Tensor,
        &device: &&'static str,
    ) -> Result<&'static str, &'static str> {
        let value = tensor.as_slice::<i32>().unwrap()[0];
        self.0.borrow_mut().push(format!("{value} to {device}"));
        (device != "broken").then_some(device).ok_or("no link")
    }

    fn download(&self, &device: &&'static str, dtype: DType) -> Result<Tensor, &'static str> {
        self.0.borrow_mut().push(format!("{dtype} from {device}"));
        let converted = Tensor::zeros(Shape::new(dtype, &[]).unwrap()).unwrap();
        (device != "broken").then_some(converted).ok_or("no link")
    }
}

#[test]
fn batches_go_in_order_and_pass_the_dtype_on() {
    let backend = Recorder::default();
    let handles = backend.upload_all(&tensors(2), &["a", "b"]).unwrap();
    let back = backend.download_all(&handles, DType::F16).unwrap();
    assert_eq!(
        Vec::from_iter(back.iter().map(Tensor::dtype)),
        [DType::F16; 2]
    );
    assert_eq!(
        backend.0.take(),
        ["0 to a", "1 to b", "Half from a", "Half from b"]
    );
}

#[test]
fn unequal_lists_upload_nothing() {
    let backend = Recorder::default();
    for count in [0, 1, 3] {
        let error = backend
            .upload_all(&tensors(count), &["a", "b"])
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("{count} tensors need as many devices, not 2")
        );
    }
    assert_eq!(backend.upload_all(&[], &[]), Ok(vec![]));
    assert_eq!(backend.download_all(&[], DType::F32), Ok(vec![]));
    assert!(backend.0.take().is_empty());
}

#[test]
fn the_first_failure_ends_a_batch() {
    let (backend, devices) = (Recorder::default(), ["a", "broken", "c"]);
    let failure = BatchError::Failed {
        index: 1,
        error: "no link",
    };
    assert_eq!(failure.to_string(), "tensor 1: no link");
    assert_eq!(
        backend.upload_all(&tensors(3), &devices),
        Err(failure.clone())
    );
    assert_eq!(backend.download_all(&devices, DType::I32), Err(failure));
    assert_eq!(
        backend.0.take(),
        ["0 to a", "1 to broken", "Int from a", "Int from broken"]
    );
}

#[test]
fn the_host_returns_every_dtype_unchanged() {
    let host: &dyn Backend<Device = _, Handle = _, Error = _> = &Host;
    let gpu = Device::new(DeviceType::Cuda).with_index(1).unwrap();
    for &dtype in DType::ALL {
        let bytes = Vec::from_iter(0..6 * dtype.size() as u8);
        let tensor = Tensor::from_bytes(&bytes, Shape::new(dtype, &[2, 3]).unwrap()).unwrap();
        let handle = host.upload(&tensor, &gpu).unwrap();
        assert_eq!((handle.tensor(), handle.device()), (&tensor, gpu));
        assert_eq!(host.download(&handle, dtype), Ok(tensor));
    }
}

#[test]
fn the_host_refuses_another_dtype() {
    let handle = Host.upload(&tensors(1)[0], &Device::CPU).unwrap();
    let (requested, found) = (DType::F32, DType::I32);
    let refusal = TensorError::DTypeMismatch { requested, found };
    assert_eq!(Host.download(&handle, requested), Err(refusal));
}
