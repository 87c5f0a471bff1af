"""What the page says and draws of each feature that has pictures. A feature without a module here is not shown."""
