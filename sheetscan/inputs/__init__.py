"""Pictures, PDFs, archives and folders, and their limits: paths and bytes in, pages out."""
