"""What wraps every outside call."""
