"""What the worker process needs to forecast a competition. It loads no database library, and so stays small."""
