"""The quick answers, from the text at the cursor and the latest index."""
