"""All that a scan asks of OpenCV, ONNX Runtime and the QR reader. The rest needs only NumPy."""
