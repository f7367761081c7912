"""What senses and words mean out of context: values, emotions, similarity and overrides."""
