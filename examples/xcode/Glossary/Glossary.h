#import <Glossary/GLGlossary.h>
