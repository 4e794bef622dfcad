"""The Turing Mirror: can an AI spot an AI?"""
