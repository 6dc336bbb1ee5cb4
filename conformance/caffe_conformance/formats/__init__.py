"""Caffe's file formats: bytes and text to messages. Nothing here builds a net."""
