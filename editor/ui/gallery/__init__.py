"""Shows sets of levels in Gallery mode, and generates them."""
