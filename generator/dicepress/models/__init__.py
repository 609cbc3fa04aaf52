"""Card models: nets with their art and seam numbers, pictures of them, and how to build them."""
